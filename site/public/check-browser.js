// Apart from the rest, which a browser that is too old may not even parse.
addEventListener("DOMContentLoaded", () => {
  const isRecent =
    Map.groupBy &&
    HTMLElement.prototype.showPopover &&
    window.DecompressionStream &&
    window.WebAssembly &&
    CSS.supports("selector(:has(a))");
  document.getElementById("too-old").hidden = !!isRecent;
});
