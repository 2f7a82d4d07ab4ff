import { session } from "./storage.js";

// On a phone, Streamlit's menu covers the page, and would stay open over the lesson just chosen.

document.addEventListener("click", ({ target }) => {
  const menu = target.closest("[data-testid=stSidebarNavLink]")?.closest("[data-testid=stSidebar][data-collapsed=false]");
  menu?.querySelector("[data-testid=stSidebarCollapseButton] button")?.click();
});

// Streamlit waits ever longer to connect again, and until then disables its menu.
document.addEventListener("click", ({ target }) => {
  const link = target.closest("[data-test-connection-state]:not([data-test-connection-state=CONNECTED]) a[data-testid$=NavLink]");
  if (!link || !document.querySelector(".board[data-connected=true]")) return;
  session.set("by-menu", true);
  location.assign(link.href);
}, true);
