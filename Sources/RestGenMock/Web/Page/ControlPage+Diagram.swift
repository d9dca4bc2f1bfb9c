extension ControlPage {
    static let diagramScript: String = #"""
        const box = {width: 204, head: 30, row: 18, gapX: 56, gapY: 16, margin: 4, fields: 10, letters: 25};

        function shape(tag, attributes, ...children) {
          const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
          for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
          node.append(...children);
          return node;
        }

        const clip = (text, length) => text.length > length ? text.slice(0, length - 1) + "…" : text;

        // Each resource goes one column to the right of its parents. A cycle is cut where it closes.
        function layOut(resources) {
          const named = new Map(resources.map(resource => [resource.name, resource]));
          const depths = new Map();
          function depth(resource) {
            if (!depths.has(resource)) {
              depths.set(resource, -1);
              const above = resource.belongsTo.map(link => depth(named.get(link.resource)));
              depths.set(resource, Math.max(-1, ...above) + 1);
            }
            return depths.get(resource);
          }
          const bottoms = [];
          const places = new Map();
          for (const resource of resources) {
            const keys = [resource.key, ...resource.belongsTo.flatMap(link => [link.foreignKey, link.typeField])];
            const fields = resource.fields.filter((field, index) => index < box.fields || keys.includes(field.name));
            const hidden = resource.fields.length - fields.length;
            const height = box.head + (fields.length + (hidden ? 1 : 0)) * box.row + 10;
            let column = depth(resource);
            // One with no relation fills the shortest of the first three columns.
            const isParent = resources.some(other => other.belongsTo.some(link => link.resource === resource.name));
            if (!isParent && !resource.belongsTo.length) {
              column = [0, 1, 2].reduce((best, next) => (bottoms[next] ?? 0) < (bottoms[best] ?? 0) ? next : best);
            }
            const y = bottoms[column] ?? box.margin;
            bottoms[column] = y + height + box.gapY;
            const x = box.margin + column * (box.width + box.gapX);
            places.set(resource.name, {resource, keys, fields, hidden, x, y, height});
          }
          return places;
        }

        // An arrow from the foreign key's row to the parent's title. One through a join has no row, so it starts at a title.
        function drawRelation(child, parent, link) {
          const row = child.fields.findIndex(field => field.name === link.foreignKey);
          const [y1, y2] = [child.y + box.head + (row + 0.5) * box.row + 4, parent.y + box.head / 2];
          const side = parent.x < child.x ? -1 : 1;
          const [x1, x2] = [child.x + (side < 0 ? 0 : box.width), parent.x + box.width];
          const curve = `M${x1} ${y1}C${x1 + side * 36} ${y1} ${x2 + 40} ${y2} ${x2 + 1} ${y2}`;
          const detail = link.through ? `through ${link.through}`
            : link.many ? `by the keys in ${link.foreignKey}` : `on delete: ${link.onDelete}`;
          const title = `${child.resource.name}.${link.name} → ${link.resource}; ${detail}`;
          const heads = "m7 -4l-7 4l7 4" + (link.many || link.through ? "m6 -8l-7 4l7 4" : "");
          const kind = link.through ? " through" : link.typeField ? " polymorphic" : "";
          return shape("path", {class: "relation" + kind, d: curve + heads}, shape("title", {}, title));
        }

        function drawResource({resource, keys, fields, hidden, x, y, height}, choose) {
          const baseline = index => box.head + (index + 1) * box.row - 1;
          const group = shape("g", {
            class: "resource", transform: `translate(${x} ${y})`, tabindex: 0, role: "button", "data-name": resource.name,
          });
          group.append(
            shape("rect", {width: box.width, height, rx: 8}),
            shape("line", {x2: box.width, y1: box.head, y2: box.head}),
            shape("text", {class: "title", x: 10, y: 20}, clip(resource.name, box.letters)));
          fields.forEach((field, index) => {
            const name = clip(field.name, Math.max(14, box.letters - 1 - field.type.length));
            const type = clip(field.type, box.letters - 1 - name.length);
            group.append(
              shape("text", {class: keys.includes(field.name) ? "key" : "", x: 10, y: baseline(index)}, name),
              shape("text", {class: "faint", x: box.width - 10, y: baseline(index), "text-anchor": "end"}, type));
          });
          if (hidden) group.append(shape("text", {class: "faint", x: 10, y: baseline(fields.length)}, `${hidden} more`));
          group.onclick = () => choose(resource.name);
          group.onkeydown = event => { if (event.key === "Enter") choose(resource.name); };
          return group;
        }

        function drawDiagram(svg, resources, choose) {
          const places = layOut(resources);
          const all = [...places.values()];
          const width = Math.max(1, ...all.map(place => place.x + box.width + 36));
          const height = Math.max(1, ...all.map(place => place.y + place.height + box.margin));
          svg.setAttribute("viewBox", `0 0 ${width} ${height}`);
          // It shrinks a little to fit, and beyond that it scrolls.
          svg.style.width = `clamp(${width * 0.75}px, 100%, ${width}px)`;
          svg.replaceChildren(
            ...all.flatMap(child =>
              [...child.resource.belongsTo, ...child.resource.through]
                .map(link => drawRelation(child, places.get(link.resource), link))),
            ...all.map(place => drawResource(place, choose)));
        }
        """#
}
