// Runs before Streamlit's scripts. It is ES5, so that a browser too old for those still runs it.
(function () {
  var root = document.documentElement;

  // notice.html shows the message for this state. The first trouble is the cause of any other.
  function state() { return root.getAttribute("data-opening"); }
  function say(news) {
    if (state() !== "old" && state() !== "failed") root.setAttribute("data-opening", news);
  }
  function fail() { say("failed"); }
  window.knnLabFailed = fail;
  say("loading");

  try {
    new RegExp("", "v"); // Streamlit needs this flag, which came with iOS 17 and Chrome 112
  } catch (error) {
    return say("old");
  }

  // A dialog about a lost connection would cover the lesson, where k still works.
  window.__streamlit = { HOST_CONFIG: { blockErrorDialogs: true } };

  // Streamlit calls this as it loads. It came with iOS 18.4 and Chrome 122.
  var iterators = Object.getPrototypeOf(Object.getPrototypeOf([].keys()));
  if (!iterators.toArray) {
    Object.defineProperty(iterators, "toArray", {
      value: function () { return Array.from(this); }, writable: true, configurable: true
    });
  }

  // Denied storage throws, or is null in some apps' browsers. The stand-in lasts until a reload.
  ["localStorage", "sessionStorage"].forEach(function (name) {
    try {
      window[name].getItem("knn-lab");
    } catch (error) {
      var items = new Map();
      Object.defineProperty(window, name, { value: {
        getItem: function (key) { return items.has(key) ? items.get(key) : null; },
        setItem: function (key, value) { items.set(key, String(value)); },
        removeItem: function (key) { items.delete(key); }
      } });
    }
  });

  addEventListener("vite:preloadError", fail); // one of the scripts that Streamlit loads later
  addEventListener("error", function (event) {
    var target = event.target;
    var isNeededFile = target.tagName === "SCRIPT" || target.rel === "stylesheet";
    if (isNeededFile || (target === window && !document.querySelector("#root > *"))) fail();
  }, true);

  new MutationObserver(function (changes, observer) {
    if (!document.querySelector(".board > *")) return;
    observer.disconnect();
    say("open");
  }).observe(root, { childList: true, subtree: true });
})();
