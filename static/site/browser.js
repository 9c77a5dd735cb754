// Runs before anything is drawn, and in any browser, so it keeps to the JavaScript of 2009.
(function () {
  var root = document.documentElement;

  // The newest things that the site relies on: `inset` came with Chromium 87, and the others
  // with Safari 15.4.
  var isNewEnough =
    window.HTMLDialogElement &&
    window.CSS &&
    CSS.supports("inset", "0") &&
    CSS.supports("selector(:focus-visible)");
  if (!isNewEnough) {
    root.className += " too-old";
    return;
  }

  // A phone's own `vh` counts the part of the screen that lies behind the browser's toolbars.
  function measureScreen() {
    root.style.setProperty("--vh", root.clientHeight / 100 + "px");
  }
  measureScreen();
  new ResizeObserver(measureScreen).observe(root);
})();
