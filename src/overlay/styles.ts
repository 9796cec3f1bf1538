/** What the first comment needs. The panel, the thread and the other late views bring their own. */
export const styles = /* css */ `
section {
  color-scheme: light dark;
  --bg: light-dark(#fff, #242120);
  --soft: light-dark(#f5f3f1, #322e2c);
  --line: light-dark(#e6e2df, #433e3b);
  --text: light-dark(#1c1a19, #f4f1ef);
  --muted: light-dark(#6b645f, #b3aba5);
  --accent: light-dark(#c2410c, #ff9d6b);
  --warn: light-dark(#854d0e, #f5c96b);
  --danger: light-dark(#b91c1c, #ffa199);
  --good: light-dark(#166f3d, #74d99f);
  --shadow: 0 0 0 1px light-dark(#0000001a, #fff2), 0 2px 6px #0001, 0 12px 36px light-dark(#0002, #0008);
  color: var(--text);
  -webkit-font-smoothing: antialiased;
}
* { box-sizing: border-box; scrollbar-width: thin; }
[hidden] { display: none !important; }
p, h2, h3, ol, ul { margin: 0; padding: 0; font-size: inherit; list-style: none; }
button, input, select, textarea { font: inherit; color: inherit; }
button { border: 0; padding: 0; background: none; text-align: left; }
button, summary { cursor: pointer; }
button:disabled { opacity: .45; cursor: default; }
svg { flex: none; }
:focus-visible { outline: 2px solid var(--accent); outline-offset: 1px; }
.unseen { position: fixed; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); }
.row, .head, .foot { display: flex; align-items: center; gap: 6px; }
.grow, .subject { flex: 1; min-width: 0; }
.subject { overflow: hidden; white-space: nowrap; text-overflow: ellipsis; text-align: left; }
.muted { color: var(--muted); font-size: 12px; }
.note { padding: 8px 10px; border-radius: 8px; background: color-mix(in srgb, currentColor 9%, var(--bg)); color: var(--warn); font-size: 12px; }
.danger { color: var(--danger); }

.button, .icon { display: inline-flex; flex: none; align-items: center; justify-content: center; gap: 6px; height: 30px; border-radius: 8px; }
.button { padding: 0 12px; box-shadow: inset 0 0 0 1px var(--line); font-weight: 600; white-space: nowrap; text-decoration: none; }
.button.quiet { box-shadow: none; }
.icon { width: 30px; color: var(--muted); }
:is(.button, .icon) svg { width: 16px; height: 16px; }
:is(.button, .icon):hover:not(:disabled), .icon:is([aria-pressed=true], [aria-expanded=true]) { background: var(--soft); color: var(--text); }
.button.primary { background: #c2410c; color: #fff; box-shadow: none; }
.button.primary:hover:not(:disabled) { background: #a93709; color: #fff; }
.link { min-height: 24px; color: var(--accent); font-weight: 600; white-space: nowrap; }
.link:hover { text-decoration: underline; }
textarea, select, input:not([type=checkbox], [type=radio], [type=range]) { min-width: 0; padding: 6px 10px; border: 1px solid var(--line); border-radius: 8px; background: var(--bg); }
textarea { flex: none; width: 100%; max-height: 200px; resize: none; field-sizing: content; }
input { accent-color: #c2410c; }
::placeholder { color: var(--muted); }
:is(textarea, select, input):focus-visible { outline-offset: -1px; }

.dock button[aria-pressed=true] { background: #c2410c; }
.dock button[aria-expanded=true] { background: #fff3; }
.dock [data-count]:not([data-count=""])::after { content: attr(data-count); }

.card { position: fixed; z-index: 4; display: flex; flex-direction: column; max-height: calc(100% - 100px); border-radius: 14px; outline: 0; background: var(--bg); box-shadow: var(--shadow); overflow-wrap: anywhere; pointer-events: auto; animation: enter .12s ease-out; }
.floating { z-index: 5; width: 340px; }
.scrim { position: fixed; z-index: 7; inset: 0; background: #0007; pointer-events: auto; }
.modal { z-index: 7; inset: 0; height: fit-content; max-height: calc(100% - 32px); margin: auto; }
.wide { width: min(920px, 100% - 16px); }
h2 { font-size: 14px; font-weight: 650; }
.head { flex: none; gap: 2px; padding: 8px 8px 8px 14px; }
.body { display: flex; flex-direction: column; gap: 10px; min-height: 0; padding: 0 14px; overflow: auto; overscroll-behavior: contain; }
.body > * { flex: none; }
.foot { flex: none; padding: 10px 10px 10px 8px; }
.composer .head { padding-bottom: 2px; color: var(--muted); font-size: 12px; font-weight: 500; }
.composer textarea { min-height: 62px; padding: 2px 0; border: 0; border-radius: 0; outline: 0; font-size: 14px; }
.pictures { display: grid; grid-template-columns: repeat(auto-fit, minmax(96px, 1fr)); gap: 6px; }
.pictures:empty { display: none; }
.shot { position: relative; display: grid; height: 116px; border: 1px solid var(--line); border-radius: 9px; background: var(--soft); overflow: hidden; }
.shot canvas { position: absolute; inset: 0; width: 100%; height: 100%; object-fit: contain; }
.shot > button { outline-offset: -2px; }
.shot span, .shot .icon { position: absolute; right: 6px; height: 24px; border-radius: 12px; background: #1c1a19; color: #fff; box-shadow: 0 0 0 1px #fff3; }
.shot span { bottom: 6px; display: flex; align-items: center; gap: 4px; padding: 0 9px 0 7px; font-size: 12px; font-weight: 500; }
.shot .icon { top: 6px; width: 24px; }
.shot :is(span, .icon) svg { width: 13px; height: 13px; }
.waiting { place-content: center; color: var(--muted); font-size: 12px; text-align: center; }
.steps { color: var(--muted); font-size: 12px; }
.steps summary { padding: 4px 0; outline-offset: -2px; }
.steps li { padding-left: 13px; color: var(--text); }
.steps .icon { height: 26px; }
.steps .link { margin-left: 13px; }

.outline, .pin { position: fixed; top: 0; left: 0; }
.outline { border-radius: 3px; outline: 2px solid #ea580c; outline-offset: 1px; }
.filled { background: #ea580c1a; }
.dashed { outline-style: dashed; }
.tag { position: fixed; display: flex; gap: 8px; padding: 2px 8px; border-radius: 6px; background: #c2410c; color: #fff; font-size: 12px; white-space: nowrap; }
.glass { position: fixed; inset: 0; cursor: crosshair; pointer-events: auto; touch-action: none; }

.open { --tone: #c2410c; }
.asking { --tone: #6d3fd6; }
.resolved { --tone: #187a43; }
.needs_reverify { --tone: #be123c; }
.orphaned, .draft { --tone: #57514d; }
.pin { display: grid; place-content: center; min-width: 28px; height: 28px; margin-top: -28px; padding: 0 4px; border: 2px solid #fff; border-radius: 14px 14px 14px 2px; background: var(--tone); color: #fff; box-shadow: 0 1px 5px #0006; font-size: 12px; font-weight: 700; pointer-events: auto; }
.pin svg { width: 13px; height: 13px; }
.pin:is(:hover, :focus-visible, [aria-expanded=true]) { z-index: 1; box-shadow: 0 0 0 2px var(--tone), 0 2px 8px #0006; }
.pin.stack { box-shadow: 3px -3px 0 -1px var(--tone), 3px -3px 0 1px #fff, 2px 0 7px #0007; }
.pin.doubtful { border: 2px dashed; background: #fff; color: var(--tone); }
.pin i { position: absolute; top: -7px; right: -7px; display: grid; place-content: center; width: 14px; height: 14px; border-radius: 7px; background: #fff; color: var(--tone); box-shadow: 0 0 0 1px; font-size: 10px; font-style: normal; }
.pin i svg { width: 10px; stroke-width: 4; }
.peek { position: absolute; top: -2px; left: 34px; display: grid; width: max-content; max-width: 240px; padding: 8px 12px; border-radius: 10px; background: var(--bg); color: var(--text); box-shadow: var(--shadow); font-size: 13px; font-weight: 400; overflow-wrap: anywhere; pointer-events: none; }
.peek ::after { content: attr(data-text); unicode-bidi: plaintext; }
.flipped .peek { right: 34px; left: auto; }
.picking .pin { opacity: .4; pointer-events: none; }
.picking .card { visibility: hidden; }

.pick-bar, .notice { color-scheme: dark; border-radius: 14px; background: #1c1a19; color: #fff; box-shadow: 0 0 0 1px #fff3, 0 4px 16px #0004; pointer-events: auto; animation: enter .12s ease-out; }
.pick-bar { position: fixed; z-index: 6; right: 16px; bottom: 72px; padding: 5px; }
.pick-bar .row { gap: 2px; }
.pick-bar .row button:not(.icon) { display: flex; flex: 1; align-items: center; justify-content: center; gap: 5px; height: 34px; padding: 0 9px; border-radius: 9px; font-weight: 500; }
.pick-bar svg { width: 15px; height: 15px; }
.pick-bar .row button:is(:hover, [aria-pressed=true]) { background: #fff2; }
.pick-bar p { display: flex; align-items: center; justify-content: space-between; gap: 14px; min-height: 28px; padding: 3px 8px 0; color: var(--muted); font-size: 12px; }
kbd { margin-left: 4px; padding: 0 4px; border-radius: 4px; box-shadow: 0 0 0 1px var(--line); font: inherit; font-size: 11px; }
.views:has(.modal) .notices { z-index: 8; }
.notices { position: fixed; z-index: 4; right: 16px; bottom: 72px; display: grid; justify-items: end; gap: 6px; max-width: min(400px, 100% - 32px); }
.notice { display: flex; align-items: center; gap: 12px; min-height: 42px; padding: 6px 14px; overflow-wrap: anywhere; }
.notice .icon { margin: 0 -8px; }
.picking .notices { margin-block: 78px; }
.left :is(.pick-bar, .notices) { right: auto; left: 16px; justify-items: start; }
.top :is(.pick-bar, .notices) { top: 72px; bottom: auto; }
@keyframes enter { from { transform: translateY(4px); } }

@media (pointer: coarse) {
  .keys { display: none; }
  .button, .icon, .pick-bar .row button:not(.icon) { height: 40px; }
  .icon { width: 40px; }
  .pin::before { content: ""; position: absolute; inset: -8px; }
  /* Below 16px, iOS zooms in on a field. */
  input, select, textarea, .composer textarea { font-size: 16px; }
}
@media (max-width: 560px) {
  section { font-size: 14px; }
  .floating { inset: auto 0 var(--keyboard, 0px) !important; width: auto; max-height: min(72%, 100% - var(--keyboard, 0px) - 16px); border-radius: 16px 16px 0 0; padding-bottom: env(safe-area-inset-bottom); }
  .floating[data-high] { inset: 0 0 auto !important; padding: 0; border-radius: 0 0 16px 16px; }
  .pick-bar { right: 16px; left: 16px; font-size: 13px; }
  .pick-bar .row button:not(.icon) { padding: 0 4px; }
  .views:has(.floating:not([data-high])) .notices { top: 16px; bottom: auto; }
  .keys { display: none; }
}
@media (prefers-reduced-motion: reduce) { * { animation: none !important; transition: none !important; } }
@media (forced-colors: active) { .card, .notice, .pick-bar, .dock, .button, [aria-pressed=true] { border: 1px solid; } }
`;
