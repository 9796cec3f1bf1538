export const noticeStyles = /* css */ `
form.notices {
  gap: 16px;
}
form.notices > .button {
  justify-self: start;
}
form.notices > label {
  max-width: 420px;
}
.fields > .kind {
  flex: 0 1 140px;
}
.topics {
  display: flex;
  flex-wrap: wrap;
  gap: 8px 24px;
}
summary .chosen {
  margin-left: 6px;
  font-weight: 400;
}
.progress time {
  color: inherit;
  font-size: inherit;
}
.entries .whole {
  flex-basis: 100%;
  gap: 8px;
}
@media (max-width: 700px) {
  .topics {
    flex-direction: column;
  }
}
`;
