// A classic script in the oldest syntax, since a browser that needs it cannot run the page's modules.
// biome-ignore-all lint/complexity/useArrowFunction: too new
(function () {
  // Between them, these came with Safari 15.4, Chromium 93 and Firefox 119.
  if ("hasOwn" in Object && "HTMLDialogElement" in window && "ariaPressed" in Element.prototype) return;
  var message = document.createElement("p");
  message.id = "old-browser";
  message.setAttribute("role", "alert");
  message.style.cssText = "margin: 15% 10%; color: #f4f1e6; font: 24px/1.5 sans-serif; text-align: center";
  message.textContent = document.getElementsByName("old-browser")[0].getAttribute("content");
  var body = document.createElement("body");
  body.style.background = "#0c110e";
  body.appendChild(message);
  document.documentElement.replaceChild(body, document.body);
})();
