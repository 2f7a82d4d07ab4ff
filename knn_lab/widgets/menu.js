// On a phone, Streamlit's menu covers the page, and would stay open over the lesson just chosen.

document.addEventListener("click", ({ target }) => {
  const menu = target.closest("[data-testid=stSidebarNavLink]")?.closest("[data-testid=stSidebar][data-collapsed=false]");
  menu?.querySelector("[data-testid=stSidebarCollapseButton] button")?.click();
});
