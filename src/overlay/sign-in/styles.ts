export const signInStyles = /* css */ `
.sign-in {
  width: min(360px, 100% - 32px);
}

.sign-in .body {
  gap: 12px;
  padding: 0 14px 16px;
}

.sign-in .body > .button {
  height: 38px;
}

.code {
  display: flex;
  align-items: center;
  justify-content: space-between;
  padding: 10px 10px 10px 16px;
  border-radius: 10px;
  background: var(--surface-soft);
}

.code b {
  font: 600 22px ui-monospace, monospace;
  letter-spacing: .08em;
  -webkit-user-select: all;
  user-select: all;
}

.code .button {
  background: var(--surface);
}

.sign-in .muted {
  text-align: center;
}
`;
