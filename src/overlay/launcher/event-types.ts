export const PRESS_EVENTS = ["pointerdown", "pointerup", "mousedown", "mouseup"];
export const CLICK_EVENTS = ["click", "dblclick", "auxclick"];
const TOUCH_EVENTS = ["touchstart", "touchmove", "touchend"];
export const LEAVE_EVENTS = ["pointerout", "pointerleave", "mouseout", "mouseleave"];
const ENTER_EVENTS = ["pointerover", "pointerenter", "mouseover", "mouseenter"];
export const MOVE_EVENTS = ["pointermove", "mousemove", ...ENTER_EVENTS, ...LEAVE_EVENTS];
const DRAG_EVENTS = ["dragstart", "dragenter", "dragover"];
const KEY_EVENTS = ["keydown", "keyup", "keypress"];
export const EDIT_EVENTS = ["beforeinput", "input", "paste", "copy", "cut", "drop"];
const FOCUS_EVENTS = ["focus", "focusin", "blur", "focusout"];

/** The events of a mouse, a pen or a finger that the picker takes. */
export const POINTING_EVENTS = [
  ...PRESS_EVENTS,
  ...CLICK_EVENTS,
  ...TOUCH_EVENTS,
  ...MOVE_EVENTS,
  ...DRAG_EVENTS,
  "contextmenu",
];

/** Every event that the overlay sees before the page does. */
export const INPUT_EVENTS = [...POINTING_EVENTS, ...KEY_EVENTS, ...EDIT_EVENTS, ...FOCUS_EVENTS, "wheel"];
