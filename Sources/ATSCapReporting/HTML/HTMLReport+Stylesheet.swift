extension HTMLReport {
  /// Admits the stylesheet under the security policy. After an edit, a test gives the new value.
  static let stylesheetDigest = "sha256-Z0FGquyVyNyH9Xh2c62xr2/U/VmTiNeZKzpuPtcmpDs="

  static let stylesheet: StaticString = #"""
    :root {
      color-scheme: light dark;
      --page: #f6f7f9; --card: #fff; --well: #f1f3f6; --line: #dfe3e8; --ink: #1b2028;
      --muted: #59626f; --link: #1f5bc4;
      --red: #b9252c; --amber: #8a5700; --violet: #6746b8; --slate: #4d6078; --green: #1a7040;
      --mono: ui-monospace, "SF Mono", Menlo, Consolas, "Liberation Mono", monospace;
    }
    @media screen and (prefers-color-scheme: dark) {
      :root {
        --page: #111418; --card: #191d23; --well: #21262e; --line: #2f3640; --ink: #e4e8ee;
        --muted: #9aa5b3; --link: #86b3ff;
        --red: #ff8f8a; --amber: #e6b450; --violet: #bda6ff; --slate: #a3b6ce; --green: #63cf92;
      }
    }

    /* Every state has a sign as well as a colour. */
    .blocked, .fail, .error { --tone: var(--red); --sign: "✕"; }
    .excepted, .warning { --tone: var(--amber); --sign: "!"; }
    .exempt { --tone: var(--violet); --sign: "○"; }
    .unverified, .unknown, .note { --tone: var(--slate); --sign: "?"; }
    .inconclusive { --tone: var(--amber); --sign: "?"; }
    .pass { --tone: var(--green); --sign: "✓"; }
    .not-applicable { --tone: var(--muted); --sign: "–"; }
    .new { --tone: var(--link); }

    * { box-sizing: border-box; margin: 0; }
    [hidden] { display: none !important; }
    body {
      max-width: 1200px; margin: auto; padding: 28px 24px; background: var(--page); color: var(--ink);
      font: 14px/1.45 -apple-system, BlinkMacSystemFont, "Segoe UI", Roboto, "Liberation Sans", sans-serif;
      overflow-wrap: anywhere;
    }
    h1 { font-size: 28px; line-height: 1.25; letter-spacing: -.02em; }
    h2 { font-size: 17px; margin-bottom: 10px; }
    h3, .eyebrow {
      font-size: 11px; font-weight: 600; letter-spacing: .06em; text-transform: uppercase;
      color: var(--muted);
    }
    a { color: var(--link); text-underline-offset: 2px; text-decoration-color: var(--line); }
    a:hover { text-decoration-color: currentColor; }
    :focus-visible { outline: 2px solid var(--link); outline-offset: 2px; border-radius: 3px; }
    code, pre { font: 12px/1.5 var(--mono); }
    small { display: block; font-size: 12px; font-weight: 400; }
    small, dt, footer, .muted { color: var(--muted); }
    ul { padding-left: 18px; }
    li + li { margin-top: 4px; }
    dl { display: grid; grid-template-columns: max-content minmax(0, 1fr); gap: 5px 16px; }
    summary::marker { color: var(--muted); font-size: 11px; }
    summary, button { cursor: pointer; }
    button, input, select { font: inherit; color: inherit; }
    footer { margin-top: 32px; font-size: 12px; }

    header { display: flex; flex-wrap: wrap; gap: 16px 32px; align-items: center; justify-content: space-between; }
    .outcome {
      display: flex; gap: 16px; align-items: center; max-width: 640px; padding: 12px 18px;
      border: 1px solid color-mix(in srgb, var(--tone) 40%, transparent); border-radius: 10px;
      background: color-mix(in srgb, var(--tone) 7%, var(--card));
    }
    .outcome strong { font-size: 22px; color: var(--tone); white-space: nowrap; }
    .outcome p + p { color: var(--muted); font-size: 13px; }
    .outcome strong::before { content: var(--sign) " "; }
    nav {
      display: flex; flex-wrap: wrap; gap: 4px 20px; margin: 18px 0; padding-bottom: 10px;
      border-bottom: 1px solid var(--line); font-size: 13px;
    }
    nav a { color: var(--muted); text-decoration: none; }
    nav a:hover { color: var(--link); }
    main > section { margin-top: 26px; scroll-margin-top: 16px; }

    .card, .scroll { background: var(--card); border: 1px solid var(--line); border-radius: 10px; }
    .card { padding: 14px 18px; min-width: 0; }
    .card h2 { font-size: 15px; }
    .card > * + dl, .card > dl + p { margin-top: 10px; }
    .card > p.muted { font-size: 12px; }
    h2 + p.muted { margin-bottom: 10px; }
    .cards { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(420px, 100%), 1fr)); gap: 12px; }
    .overview { display: flex; flex-wrap: wrap; gap: 12px; }
    .overview > * { flex: 3 1 480px; }
    #urgent { margin-top: 0; margin-bottom: 12px; }
    .finding.action { grid-template-columns: 72px minmax(0, 1fr); padding: 8px 0; border-top: 1px solid var(--line); }
    .action p, .action strong ~ div { margin-top: 3px; }
    #verdicts { flex: 1 1 380px; }
    #warnings { margin-top: 12px; border-left: 4px solid var(--amber); }
    .more > summary { color: var(--link); font-size: 13px; margin-top: 4px; }

    .badge, .chip { display: inline-block; border-radius: 5px; font-size: 12px; padding: 1px 7px; }
    .badge, .chip.error, .chip.new {
      color: var(--tone); background: color-mix(in srgb, var(--tone) 11%, transparent); font-weight: 600;
    }
    .badge { white-space: nowrap; }
    .chip { margin-left: 6px; background: var(--well); color: var(--muted); font-weight: 400; }
    .badge::before, .sign::before {
      content: var(--sign); display: inline-block; width: 1.35em; color: var(--tone); font-weight: 700;
    }
    .digest { display: flex; flex-wrap: wrap; gap: 4px; align-items: baseline; margin-bottom: 6px; }
    .digest > :first-child { min-width: 30%; margin-right: 8px; }
    #changes .digest > :first-child { flex-basis: 100%; }
    .digest .chip { margin: 0; }
    .digest .error::before { content: "✕ "; }

    .chart { display: grid; gap: 12px; }
    .chart > div { display: grid; grid-template-columns: 92px 3em 1fr; gap: 10px; align-items: center; }
    .chart strong { text-align: right; font-size: 16px; }
    svg { display: block; width: 100%; fill: var(--tone); background: var(--well); }
    .chart svg { height: 7px; border-radius: 4px; margin-bottom: 2px; }

    .scroll { overflow-x: auto; }
    table { width: 100%; border-collapse: collapse; }
    th, td { padding: 7px 14px; text-align: left; vertical-align: top; overflow-wrap: break-word; }
    tbody tr { border-top: 1px solid var(--line); }
    thead th { font-size: 12px; font-weight: 600; color: var(--muted); vertical-align: bottom; }

    #filters { display: flex; flex-wrap: wrap; gap: 8px 16px; align-items: center; margin-bottom: 10px; }
    #filters input, #filters select {
      padding: 5px 9px; max-width: 100%; border: 1px solid var(--line); border-radius: 7px; background: var(--card);
    }
    #filters input { flex: 0 1 340px; }
    #filters select { margin-left: 6px; max-width: 200px; }
    #count { margin-left: auto; }
    /* Blocks and grids, because only those let a browser skip the rows that are out of sight. */
    #matrix, #matrix > *, .evidence > td { display: block; }
    #matrix { min-width: 1010px; }
    #matrix tr:first-child { display: grid; grid-template-columns: minmax(0, 1fr) 108px repeat(9, 72px); }
    #matrix > tbody:nth-child(n + 50) { content-visibility: auto; contain-intrinsic-size: auto 37px; }
    .evidence { display: block; }
    #matrix thead th { align-self: end; padding: 7px 4px; text-align: center; line-height: 1.25; }
    #matrix thead th:first-child { padding-left: 14px; text-align: left; }
    #matrix thead th:nth-child(2) { text-align: left; }
    #matrix thead button { padding: 0; border: 0; background: none; }
    #matrix [aria-sort] { color: var(--ink); }
    [aria-sort=ascending] button::after { content: " ↑"; }
    [aria-sort=descending] button::after { content: " ↓"; }
    #matrix tbody th { font-weight: 500; overflow-wrap: anywhere; }
    #matrix .vendor tr:first-child { display: block; background: var(--well); }
    #matrix .vendor th { display: block; padding-block: 4px; font-size: 13px; font-weight: 600; }
    .vendor .muted { margin-left: 10px; font-weight: 400; }
    #matrix tbody th .host { margin-left: 3px; }
    #matrix td[data-key] { padding: 7px 4px; text-align: center; font-variant-numeric: tabular-nums; }
    #matrix td[data-key]:nth-child(2) { text-align: left; }
    #matrix tbody tr:first-child:hover { background: var(--page); }
    td[title] .sign { display: inline-block; padding: 1px 6px; border-radius: 5px; font-size: 13px; }
    dd > .sign { display: flex; }
    dd > .sign::before { flex: none; }
    td[title] :is(.blocked, .excepted, .exempt) { background: color-mix(in srgb, var(--tone) 13%, transparent); }
    .not-applicable::before { font-weight: 400; }
    .legend { display: flex; flex-wrap: wrap; gap: 2px 18px; margin-top: 8px; font-size: 12px; color: var(--muted); }
    .hint { margin-left: auto; }

    /* A browser without :has() shows all the evidence. */
    @supports selector(:has(*)) {
      .evidence { display: none; }
      tr:has(> th > [open]) + .evidence, :root:not(.scripted) :target > .evidence { display: block; }
    }
    .evidence > td { padding: 16px 18px; background: var(--page); font-size: 13px; overflow-wrap: anywhere; }
    .panes { display: grid; grid-template-columns: repeat(2, minmax(0, 1fr)); gap: 16px 32px; }
    .block + .block { margin-top: 16px; }
    .block > h3 { margin-bottom: 6px; }
    .block dl { row-gap: 3px; }
    .caveat { color: var(--muted); }
    .caveat::before { content: "Caveat: "; font-weight: 600; }
    .connection { margin-bottom: 8px; padding: 8px 12px; border: 1px solid var(--line); border-radius: 8px; background: var(--card); }
    .connection[open] > summary { margin-bottom: 8px; }
    .connection summary .muted { margin-left: 10px; }
    .connection summary .badge, .group summary .muted { float: right; }
    .connection dl { clear: both; }
    .digits { word-break: break-all; }
    .certificate { padding-left: 10px; border-left: 2px solid var(--line); margin-bottom: 6px; }
    .snippet { display: flex; align-items: start; border: 1px solid var(--line); border-radius: 7px; background: var(--well); }
    p + .snippet, .snippet + p { margin-top: 6px; }
    .snippet pre { flex: 1; min-width: 0; padding: 6px 10px; white-space: pre-wrap; }
    .snippet button { margin: 4px; padding: 1px 8px; border: 1px solid var(--line); border-radius: 5px; background: var(--card); font-size: 12px; }

    .group { padding: 10px 18px; }
    .group + .group { margin-top: 8px; }
    .group[open] > summary { margin-bottom: 8px; }
    .group > summary strong, .connection summary strong { margin-left: 3px; }
    .finding { display: grid; grid-template-columns: 60px minmax(0, 1fr); gap: 8px; padding: 3px 0; align-items: baseline; }
    .severity { color: var(--tone); font-size: 12px; font-weight: 600; }
    .remedy { margin-top: 8px; padding-top: 8px; border-top: 1px solid var(--line); font-size: 13px; color: var(--muted); }
    h3.name { display: flex; flex-wrap: wrap; align-items: center; font-size: 15px; letter-spacing: 0; text-transform: none; color: inherit; }
    h3.name .badge { margin-left: auto; }
    .statement { margin-top: 10px; padding-left: 10px; border-left: 3px solid var(--line); }

    .timeline { display: grid; grid-template-columns: minmax(0, 1fr) minmax(0, 3fr); gap: 8px 20px; align-items: center; }
    .timeline svg { height: 20px; border-radius: 2px; }
    .timeline .stretch { fill: var(--line); }
    .axis { display: flex; flex-wrap: wrap; justify-content: space-between; gap: 0 12px; }

    @media screen and (max-width: 720px) {
      body { padding: 18px 12px; }
      .card { padding-inline: 12px; }
      .outcome { flex-direction: column; align-items: start; gap: 2px; }
      .timeline, .panes, .finding, #changes dl, .connection dl { grid-template-columns: minmax(0, 1fr); row-gap: 2px; }
      #changes dd, .connection dd { margin-bottom: 6px; }
      .panes { max-width: calc(100vw - 62px); row-gap: 16px; }
      .finding.action { grid-template-columns: minmax(0, 1fr); row-gap: 2px; }
      /* A host takes two lines: its name and verdict, then its checks, each under its own label. */
      #matrix { min-width: 0; }
      #matrix tr:first-child { grid-template-columns: repeat(8, minmax(0, 1fr)); }
      #matrix tr:first-child > :first-child { grid-column: span 5; padding-inline: 8px 0; }
      #matrix tr:first-child > :nth-child(2) { grid-column: span 3; }
      #matrix thead th:nth-child(n + 3), #matrix td[data-key]:nth-child(11) { display: none; }
      #matrix td[title] { padding: 0 0 7px; }
      td[title] .sign { padding: 1px 2px; white-space: nowrap; }
      td[title] .sign::before { width: 1em; }
      td[title]::before { display: block; font-size: 10px; color: var(--muted); content: var(--label); }
      td:nth-child(3) { --label: "HTTPS"; } td:nth-child(4) { --label: "TLS"; }
      td:nth-child(5) { --label: "CIPHER"; } td:nth-child(6) { --label: "PFS"; }
      td:nth-child(7) { --label: "KEY"; } td:nth-child(8) { --label: "HASH"; }
      td:nth-child(9) { --label: "TRUST"; } td:nth-child(10) { --label: "PINS"; }
      #filters input { flex-basis: 100%; }
    }
    @media (forced-colors: active) {
      svg { fill: CanvasText; }
      .badge, .chip { border: 1px solid; }
    }
    @media print {
      :root { color-scheme: light; --page: #fff; print-color-adjust: exact; }
      body { max-width: none; padding: 0; zoom: .7; }
      nav, .hint, .snippet button, #filters > :not(#count) { display: none; }
      a { color: inherit; text-decoration: none; }
      .scroll { overflow: visible; }
      #matrix { display: table; min-width: 0; }
      #matrix > thead { display: table-header-group; break-inside: avoid; }
      #matrix thead button { display: contents; }
      #matrix > tbody:nth-child(n) { display: table-row-group; content-visibility: visible; }
      .noted > .evidence { display: block; }
      details::details-content { content-visibility: visible; }
      h2, h3, summary { break-after: avoid; }
      header { margin-bottom: 16px; }
      tr, #matrix tbody, .block, .finding, .cards > *, .timeline { break-inside: avoid; }
    }
    """#
}
