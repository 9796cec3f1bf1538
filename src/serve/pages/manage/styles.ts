export const manageStyles = /* css */ ``;
