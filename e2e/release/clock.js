// Loaded before a bin, to start its clock at the time in CLOCK_STARTS_AT. A fixture's invitations have real expiry dates.
const RealDate = Date;
const offsetMs = Date.parse(process.env.CLOCK_STARTS_AT) - Date.now();
const now = () => RealDate.now() + offsetMs;

globalThis.Date = new Proxy(RealDate, {
  construct: (target, args, newTarget) => Reflect.construct(target, args.length > 0 ? args : [now()], newTarget),
  get: (target, name) => (name === "now" ? now : target[name]),
});
