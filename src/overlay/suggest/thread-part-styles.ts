export const threadPartStyles = /* css */ `
.switch {
  display: flex;
  align-items: center;
  gap: 8px;
  min-height: 28px;
  font-weight: 600;
  cursor: pointer;
}

.switch::before {
  content: "";
  width: 28px;
  height: 16px;
  border-radius: 8px;
  background: radial-gradient(circle, #fff 5.5px, #0000 6.5px) left / 16px no-repeat #7a736e;
  forced-color-adjust: none;
}

.switch[aria-checked=true]::before {
  background-color: #c2410c;
  background-position: right;
}

.verdict {
  display: grid;
  gap: 2px;
}

.verdict p {
  font-weight: 600;
}

.verdict.matches {
  color: var(--success);
}

@media (pointer: coarse) {
  .switch {
    min-height: 36px;
  }
}
`;
