extension HTMLReport {
  /// Admits the script under the security policy. After an edit, a test gives the new value.
  static let scriptDigest = "sha256-dWErirFQfVeZF3AKSAqZuKLuVLfAD5yk2u3W3viOwEc="

  /// Sorting, filtering and copying. It only moves, hides and labels what is on the page.
  static let script: StaticString = #"""
    "use strict";
    const byId = (id) => document.getElementById(id);
    const all = (selector, root = document) => [...root.querySelectorAll(selector)];
    const matrix = byId("matrix");
    const hosts = all("#matrix > tbody[id]");
    const vendors = all("#matrix > .vendor");
    const toggleOf = (host) => host.querySelector("details");
    const filters = ["text", "verdict", "sdk"].map(byId);

    function button(label, action) {
      const element = document.createElement("button");
      element.type = "button";
      element.textContent = label;
      element.addEventListener("click", () => action(element));
      return element;
    }

    // Without the headings, which are the same for every host.
    const searchTexts = new Map();
    function searchText(host) {
      if (!searchTexts.has(host)) {
        const parts = all(".host, .chip, .badge, .finding, li, dd", host);
        const words = parts.map((part) => part.textContent).concat(host.dataset.terms);
        searchTexts.set(host, words.join(" ").toLowerCase());
      }
      return searchTexts.get(host);
    }

    function filter() {
      const [text, verdict, sdk] = filters.map((control) => control.value);
      const words = text.toLowerCase().split(/\s+/).filter(Boolean);
      for (const host of hosts) {
        host.hidden = !(
          (!verdict || host.dataset.verdict === verdict) &&
          (!sdk || host.dataset.sdk === sdk) &&
          words.every((word) => searchText(host).includes(word))
        );
      }
      // A vendor's heading stands above its hosts only while they are in their first order.
      let hasShown = false;
      for (const body of [...matrix.tBodies].reverse()) {
        if (body.id) hasShown ||= !body.hidden;
        else [body.hidden, hasShown] = [!hasShown, false];
      }
      const shown = hosts.filter((host) => !host.hidden).length;
      byId("count").textContent = `Showing ${shown} of ${hosts.length}`;
    }

    function sortBy(heading) {
      const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
      for (const other of heading.parentNode.cells) other.removeAttribute("aria-sort");
      heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
      for (const vendor of vendors) vendor.remove();
      const { compare } = new Intl.Collator("en", { numeric: true });
      const keyed = hosts.map((host) => [host.rows[0].cells[heading.cellIndex].dataset.key, host]);
      keyed.sort(([left], [right]) => sign * compare(left, right));
      for (const [, host] of keyed) matrix.append(host);
    }

    // A link to a host opens its evidence, even if a filter has hidden it.
    function reveal(hash) {
      const host = hosts.find((host) => `#${host.id}` === hash);
      if (!host) return;
      if (host.hidden) {
        for (const control of filters) control.value = "";
        filter();
      }
      toggleOf(host).open = true;
      host.scrollIntoView();
      host.querySelector("summary").focus({ preventScroll: true });
    }

    function addCopyButtons(host) {
      for (const text of all(".snippet > pre:only-child", host)) {
        text.after(button("Copy", async (control) => {
          getSelection().selectAllChildren(text);
          try {
            await navigator.clipboard.writeText(text.textContent);
            control.textContent = "Copied";
          } catch {
            control.textContent = "Selected";
          }
        }));
      }
    }

    function moveFocus(event) {
      const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      if (!step || !event.target.matches("th summary")) return;
      const shown = [...matrix.tBodies].filter((host) => host.id && !host.hidden);
      shown[shown.indexOf(event.target.closest("tbody")) + step]?.querySelector("summary").focus();
      event.preventDefault();
    }

    if (byId("urgent")) addCopyButtons(byId("urgent"));
    if (matrix) {
      document.documentElement.classList.add("scripted");
      byId("filters").hidden = false;
      byId("filters").addEventListener("input", filter);
      for (const heading of matrix.tHead.rows[0].cells) {
        heading.replaceChildren(button(heading.textContent, () => sortBy(heading)));
      }
      if (!vendors.length) matrix.tHead.rows[0].cells[1].setAttribute("aria-sort", "ascending");
      matrix.addEventListener("keydown", moveFocus);
      matrix.addEventListener("toggle", ({ target }) => {
        if (target.matches("th details")) addCopyButtons(target.closest("tbody"));
      }, true);
      addEventListener("keydown", (event) => {
        if (event.key !== "/" || event.target.matches("input, select")) return;
        filters[0].focus();
        event.preventDefault();
      });
      addEventListener("click", ({ target }) => {
        // The address does not change when the same link is followed twice.
        if (target.matches("a.host")) setTimeout(reveal, 0, target.hash);
      });
      addEventListener("hashchange", () => reveal(location.hash));
      filter();
      reveal(location.hash);
    }
    """#
}
