/** For the quirks that nothing harmless can detect. Only WebKit has this property, under whatever name it goes. */
export const isWebKit = () => CSS.supports("-webkit-nbsp-mode", "space");

export const isFirefox = () => CSS.supports("selector(::-moz-range-thumb)");
