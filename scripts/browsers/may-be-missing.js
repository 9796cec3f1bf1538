/** Features that the overlay uses where a browser has them, and works without. */
export const MAY_BE_MISSING = [
  // The scroll bars are wider.
  "css.properties.scrollbar-width",
  // A text box scrolls instead of growing.
  "css.properties.field-sizing",
  // A browser that lacks it forces no colours either.
  "css.properties.forced-color-adjust",
  "css.properties.forced-color-adjust.none",
  // A scaled picture is a little less smooth.
  "CanvasRenderingContext2D.imageSmoothingQuality",
  // An image, script or style that failed to load is not listed.
  "api.PerformanceResourceTiming.responseStatus",
  // A browser that lacks it gives measurements that are divided by the zoom already.
  "api.Element.currentCSSZoom",
  // Firefox lists custom properties in the computed style itself.
  "api.StylePropertyMapReadOnly.keys",
];
