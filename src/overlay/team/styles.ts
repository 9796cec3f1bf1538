export const inviteStyles = /* css */ `
.invite {
  width: min(380px, 100% - 32px);
}

.invite .body {
  gap: 12px;
  padding: 0 14px 16px;
  overflow-wrap: anywhere;
}

.invite bdi {
  font-weight: 600;
}

.invite .choices {
  display: flex;
  gap: 8px;
}

.invite .choices > .button {
  height: 38px;
}

.invite .primary {
  flex: 1;
}
`;
