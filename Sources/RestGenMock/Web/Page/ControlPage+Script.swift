extension ControlPage {
    /// Text enters the document only as text nodes. The content security policy makes any other way throw.
    static let script: String = #"""
        const pageSize = 10, logSize = 200;
        const find = id => document.getElementById(id);
        const view = {resource: null, offset: 0, log: [], logTotal: 0, drawn: new Map()};

        function element(tag, className, ...children) {
          const node = document.createElement(tag);
          node.className = className;
          node.append(...children);
          return node;
        }

        function cell(text, className = "") {
          return Object.assign(element("td", className, text.slice(0, 200)), {title: text.slice(0, 2000)});
        }

        const fill = (id, rows) => find(id).tBodies[0].replaceChildren(...rows.map(row => element("tr", "", ...row)));

        // Drawing only what changed keeps the reader's selection and focus.
        function drawIfChanged(draw, value) {
          const text = JSON.stringify(value);
          if (view.drawn.get(draw) !== text) draw(value);
          view.drawn.set(draw, text);
        }

        // Keeps the digits of a number that a double would round, where the browser can.
        function exactly(key, value, context) {
          const isRounded = typeof value === "number" && context?.source && String(value) !== context.source;
          return isRounded ? JSON.rawJSON(context.source) : value;
        }

        async function call(method, path, body, reviver) {
          const reply = await fetch(path, {method, body: body && JSON.stringify(body)});
          const json = JSON.parse(await reply.text(), reviver);
          if (!reply.ok) throw new Error(json.error);
          return json;
        }

        function drawSchema({name, basePath, resources, routes}) {
          document.title = `${name} · restgen`;
          find("name").textContent = name;
          find("address").textContent = location.origin + basePath;
          drawDiagram(find("diagram"), resources, choose);
          const names = resources.map(resource => resource.name);
          find("resource").replaceChildren(...names.map(name => new Option(name, name)));
          select(names.includes(view.resource) ? view.resource : names[0] ?? null);
          fill("routes", routes.map(route => [
            cell(route.method, route.method), cell(route.path), cell(route.name, "faint"), cell(route.returns ?? "", "faint"),
          ]));
        }

        function drawRecords({offset, total, records}) {
          const rows = records.map(record => new Map(Object.entries(record)));
          const keys = [...new Set(rows.flatMap(row => [...row.keys()]))];
          find("records").tHead.replaceChildren(element("tr", "", ...keys.map(key => element("th", "", key))));
          fill("records", rows.map(row => keys.map(key => row.get(key)).map(value =>
            cell(typeof value === "string" ? value : JSON.stringify(value) ?? "", value === null ? "faint" : ""))));
          find("range").textContent = total ? `${offset + 1}–${offset + records.length} of ${total}` : "";
          find("previous").disabled = offset === 0;
          find("next").disabled = offset + pageSize >= total;
        }

        function drawLog(entries) {
          fill("requests", entries.slice().reverse().map(entry => [
            cell(entry.method, entry.method), cell(entry.target),
            entry.status ? cell(String(entry.status), "s" + String(entry.status)[0]) : cell("no reply", "silent"),
            cell(`${Math.round(entry.milliseconds)} ms`, "faint number"),
          ]));
        }

        function drawState({latency: {min, max}, failures: {pending, share}}) {
          const parts = [max ? `${min === max ? min : `${min}–${max}`} ms latency` : "No latency"];
          if (pending) parts.push(`${pending} to fail`);
          if (share) parts.push(`${+(share * 100).toFixed(2)}% failing`);
          find("state").textContent = parts.join(" · ");
        }

        function select(name) {
          if (name !== view.resource) Object.assign(view, {resource: name, offset: 0});
          find("resource").value = name;
          for (const node of document.querySelectorAll(".resource")) {
            node.classList.toggle("chosen", node.dataset.name === name);
          }
        }

        function choose(name) {
          select(name);
          refresh();
        }

        async function loadRecords() {
          const {resource, offset} = view;
          if (resource === null) return drawIfChanged(drawRecords, {offset: 0, total: 0, records: []});
          const path = `records/${encodeURIComponent(resource)}?offset=${offset}&limit=${pageSize}`;
          const page = await call("GET", path, undefined, exactly);
          if (resource !== view.resource || offset !== view.offset) return;
          if (offset === 0 || offset < page.total) return drawIfChanged(drawRecords, {offset, ...page});
          view.offset = Math.max(0, Math.ceil(page.total / pageSize) - 1) * pageSize;
          await loadRecords();
        }

        async function loadLog() {
          const after = Math.max(0, ...view.log.map(entry => entry.id));
          const {total, requests} = await call("GET", `requests?after=${after}`);
          // A total other than the sum means a reset, a restart or a full log, so it is read anew.
          const isWhole = total === view.logTotal + requests.length;
          const log = isWhole ? [...view.log, ...requests] : (await call("GET", "requests")).requests;
          Object.assign(view, {log: log.slice(-logSize), logTotal: isWhole ? total : log.length});
          drawIfChanged(drawLog, view.log);
        }

        async function load() {
          try {
            drawIfChanged(drawSchema, await call("GET", "schema"));
            drawIfChanged(drawState, await call("GET", "state"));
            await Promise.all([loadRecords(), loadLog()]);
            Object.assign(find("connection"), {className: "live", textContent: "Live"});
          } catch (error) {
            Object.assign(find("connection"), {className: "", textContent: `Not connected: ${error.message}`});
            Object.assign(view, {log: [], logTotal: 0});
          }
        }

        let loading = Promise.resolve();
        const refresh = () => loading = loading.then(load);

        async function change(method, path, body) {
          find("problem").textContent = await call(method, path, body).then(() => "", error => error.message);
          refresh();
        }

        function turn(step) {
          view.offset = Math.max(0, view.offset + step);
          refresh();
        }

        find("resource").onchange = event => choose(event.target.value);
        find("previous").onclick = () => turn(-pageSize);
        find("next").onclick = () => turn(pageSize);
        find("clear").onclick = () => change("DELETE", "failures");
        find("reset").onclick = () => change("POST", "reset");
        find("latency").onsubmit = event => {
          event.preventDefault();
          const {min, max} = event.target.elements;
          change("PUT", "latency", {min: +min.value, max: max.value === "" ? null : +max.value});
        };
        find("failure").onchange = event => {
          const {kind, status, amount, scope} = event.currentTarget.elements;
          status.disabled = kind.value !== "status";
          amount.max = scope.value === "share" ? 100 : "";
        };
        find("failure").onsubmit = event => {
          event.preventDefault();
          const {kind, status, amount, scope} = event.target.elements;
          change("POST", "failures", {
            kind: kind.value, status: kind.value === "status" ? +status.value : null,
            [scope.value]: scope.value === "share" ? amount.value / 100 : +amount.value,
          });
        };

        (async function poll() {
          if (!document.hidden) await refresh();
          setTimeout(poll, 700);
        })();
        """#
}
