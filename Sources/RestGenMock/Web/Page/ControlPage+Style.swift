extension ControlPage {
    static let style: String = #"""
        :root {
          color-scheme: light dark;
          --page: #f4f5f7; --card: #fff; --raised: #f4f5f7; --line: #dfe2e8; --text: #1d2330; --faint: #626b7d;
          --accent: #c9431c; --good: #17794a; --info: #2160c4; --warn: #96600a; --bad: #c22b38;
          --mono: 12px/1.5 ui-monospace, Menlo, "DejaVu Sans Mono", monospace;
        }
        @media (prefers-color-scheme: dark) {
          :root {
            --page: #111419; --card: #1a1e26; --raised: #232833; --line: #323947; --text: #e6e9ef; --faint: #97a0b3;
            --accent: #ff8a62; --good: #56cf93; --info: #7db0ff; --warn: #e8b45a; --bad: #ff7d87;
          }
        }
        * { box-sizing: border-box; }
        body { margin: 0; background: var(--page); color: var(--text); font: 13px/1.5 system-ui, sans-serif; }
        header {
          display: flex; flex-wrap: wrap; align-items: center; gap: 12px; padding: 12px 20px;
          background: var(--card); border-bottom: 1px solid var(--line);
        }
        h1 { margin: 0; font-size: 17px; }
        h2 { margin: 0; font-size: 14px; }
        code { font: var(--mono); color: var(--faint); }
        #connection { margin-left: auto; color: var(--bad); }
        #connection::before { content: "\25CF\A0"; }
        #connection.live { color: var(--good); }

        main { display: grid; grid-template-columns: minmax(0, 1fr) minmax(0, 480px); gap: 16px; padding: 16px 20px; }
        @media (max-width: 1000px) { main { grid-template-columns: minmax(0, 1fr); } }
        .column, section { display: flex; flex-direction: column; gap: 16px; }
        section {
          gap: 12px; padding: 14px 16px; background: var(--card); border: 1px solid var(--line); border-radius: 10px;
        }
        .bar, form { display: flex; flex-wrap: wrap; align-items: center; gap: 8px; }
        .note { margin-left: auto; color: var(--faint); }
        .scroll { overflow: auto; }
        .tall { max-height: 70vh; }

        form { align-items: end; }
        form button { margin-left: auto; }
        label { display: grid; gap: 2px; color: var(--faint); font-size: 12px; }
        input, select, button {
          height: 30px; padding: 0 9px; border: 1px solid var(--line); border-radius: 6px;
          background: var(--card); color: var(--text); font: inherit;
        }
        input { width: 100%; min-width: 64px; }
        #failure input { width: 68px; }
        #latency label { width: 120px; }
        button { background: var(--raised); cursor: pointer; }
        button:hover:enabled { border-color: var(--faint); }
        :disabled { opacity: .45; cursor: default; }
        :focus-visible { outline: 2px solid var(--accent); outline-offset: 1px; }
        .danger { margin-left: auto; color: var(--bad); }
        #problem { margin: 0; color: var(--bad); }
        #problem:empty { display: none; }

        table { width: 100%; border-collapse: collapse; font: var(--mono); }
        th, td {
          max-width: 230px; padding: 4px 12px 4px 0; overflow: hidden; text-align: left; text-overflow: ellipsis;
          white-space: nowrap;
        }
        #routes td { max-width: none; }
        th { color: var(--faint); }
        tbody tr { border-top: 1px solid var(--line); }
        tbody:empty::after { content: "None yet."; color: var(--faint); }
        .faint { color: var(--faint); }
        .number { text-align: right; }
        .GET, .HEAD, .s3 { color: var(--info); }
        .POST, .s2 { color: var(--good); }
        .PUT, .PATCH, .s4 { color: var(--warn); }
        .DELETE, .s5, .silent { color: var(--bad); }

        #diagram { display: block; font: var(--mono); }
        #diagram text { fill: var(--text); }
        #diagram .faint { fill: var(--faint); }
        #diagram .key { fill: var(--accent); }
        .resource { cursor: pointer; }
        .resource:focus:not(:focus-visible) { outline: none; }
        .resource rect { fill: var(--raised); stroke: var(--line); }
        .resource line { stroke: var(--line); }
        .resource .title { font-weight: bold; }
        .resource.chosen rect { stroke: var(--accent); stroke-width: 1.5; }
        .relation { fill: none; stroke: var(--faint); stroke-width: 1.3; }
        .relation.polymorphic { stroke-dasharray: 6 2; }
        .relation.through { stroke-dasharray: 2 2; }
        """#
}
