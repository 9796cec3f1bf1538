/** Does work that several tabs may find undone in one of them at a time. A page served over plain http has no locks. */
export const inOneTab = (id: string, work: () => Promise<void>) =>
  navigator.locks?.request(`maple:${id}`, work) ?? work();
