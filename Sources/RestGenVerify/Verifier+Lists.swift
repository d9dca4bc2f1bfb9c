import RestGenRuntime
import RestGenSchema

/// What a list promises beyond the shape of its records.
extension Verifier {
    /// Follows a few pages, small ones if it can, and holds them against the first page of the usual size.
    func checkPages(of index: Int) async {
        let listing = listings[index]
        let (route, rules) = (listing.route, listing.route.result?.pagination)
        guard let usual = endpoint(route, listing.values), !listing.items.isEmpty else { return }
        func name(_ item: JSONValue) -> String { key(of: item, in: route) ?? item.description }
        let location = route.resource.flatMap(api.resource).flatMap { route.kind == .custom ? nil : $0.location }
        let first = listing.items.map(name)
        let sized = first.count > 2 ? rules?.sizeParameter.map { usual.query($0, 2) } : nil
        for endpoint in [sized, usual].compactMap({ $0 }) where rules != nil {
            var (seen, total, isWhole): ([String], Int?, Bool) = ([], nil, false)
            do {
                var page: RESTPage<JSONValue>? = try await client.page(endpoint)
                for number in 1...3 {
                    guard let current = page else { break }
                    _ = read(current.response, of: route, endpoint)
                    let known = Set(seen)
                    if current.items.contains(where: { key(of: $0, in: route).map(known.contains) == true }) {
                        return fault(
                            "page \(number) repeats a record of an earlier page; check 'pagination'", of: route,
                            at: location, kind: "pages")
                    }
                    (seen, total) = (seen + current.items.map(name), current.total ?? total)
                    listings[index].items += current.items.filter {
                        !first.contains(name($0)) && !listings[index].items.contains($0)
                    }
                    page = number < 3 ? try await current.anyNext() : current
                    isWhole = page == nil
                }
            } catch {
                // A server may have a least size of page.
                note(
                    error as? RESTError ?? RESTError(.transport, "\(error)"), of: route, isSure: seen.count > 0,
                    as: "its pages")
                continue
            }
            let expected = isWhole ? first[...] : first.prefix(seen.count)
            if !Set(seen).isSuperset(of: expected) || isWhole && seen.count < total ?? 0 {
                let whole = total.map { " of \($0)" } ?? ""
                return fault(
                    "its pages give \(seen.count) records\(whole), and skip some that the server has; check 'pagination'",
                    of: route, at: location, kind: "pages")
            }
        }
        guard let rules, rules.style == .page, !rules.probesFirst, rules.start == 1, rules.first != nil,
            let before = try? await client.exchange(usual.query(rules.parameter, 0)).value(JSONValue.self)
        else { return }
        // An unasked page is the first, so one before it shows in the page that the client asks for next.
        if let zero = items(in: before, of: route)?.map(name), !zero.isEmpty, Set(zero).isDisjoint(with: first) {
            fault("there is a page 0, which the app skips; set 'first: 0'", of: route, at: location, kind: "pages")
        }
    }

    func checkQuery(of listing: Listing) async {
        let route = listing.route
        guard route.kind == .action(.list), let query = route.resource.flatMap(api.resource)?.listQuery,
            let base = endpoint(route, listing.values)
        else { return }
        for filter in query.filters {
            let check = "the filter \(filter.wireName.quoted)"
            guard let field = field(filter.field, of: route) else { continue }
            func values(_ item: JSONValue) -> [String] {
                item[field.path].map { $0.array ?? [$0] }?.compactMap(\.scalarText) ?? []
            }
            let all = listing.items.map(values)
            guard let wanted = all.joined().first(where: { value in all.contains { !$0.contains(value) } }) else {
                report.skip("\(api.fullName(of: route)), \(check)", "no two records differ in that field")
                continue
            }
            let value: JSONValue =
                field.shape.core == .scalar(.bool) && ["true", "false"].contains(wanted)
                ? .bool(wanted == "true") : .string(wanted)
            guard let found = await list(route, base.query(filter.wireName, value), as: check) else { continue }
            let strays = found.count { item in
                !values(item).contains { filter.isExact ? $0 == wanted : $0.lowercased().contains(wanted.lowercased()) }
            }
            if strays > 0, filter.isExact || found.count >= listing.items.count {
                fault(
                    "the server ignores \(check): \(strays) of the \(found.count) records have another value",
                    of: route, at: filter.location, kind: check)
            } else if found.isEmpty {
                fault(
                    "\(check) finds nothing for a value that a record has", of: route, at: filter.location, kind: check)
            }
        }
        guard let sort = query.sort else { return }
        for option in sort.options {
            let check = "the order \(option.wireWord.quoted)"
            guard let field = field(option.field, of: route) else { continue }
            func values(_ items: [JSONValue]) -> [JSONValue] {
                items.compactMap { $0[field.path].flatMap(field.shape.plain) }.filter { !$0.isNull }
            }
            guard Set(values(listing.items)).count > 1 else {
                report.skip("\(api.fullName(of: route)), \(check)", "no two records differ in that field")
                continue
            }
            func ordered(_ word: String) -> RESTEndpoint {
                sort.directionParameter.map { base.query(sort.parameter, word).sort(sort.parameter, direction: $0) }
                    ?? base.query(sort.parameter, word)
            }
            guard let up = await list(route, ordered(option.wireWord), as: check).map(values),
                let down = await list(route, ordered("-" + option.wireWord), as: check).map(values)
            else { continue }
            // Databases differ on the order of text, so only numbers are held to one.
            let numbers = [up, Array(down.reversed())].map { $0.compactMap(\.number) }
            if up == down && !up.isEmpty || numbers.contains(where: { $0 != $0.sorted() }) {
                fault(
                    "the server ignores \(check), or one of its directions", of: route, at: option.location, kind: check
                )
            }
        }
    }

    /// Fetches a few of the records that the listed ones name.
    func checkRelations(of listing: Listing) async {
        guard listing.route.kind == .action(.list), let resource = listing.route.resource.flatMap(api.resource) else {
            return
        }
        for relation in resource.relations where relation.kind == .belongsTo || relation.kind == .keys {
            guard case .get(let name) = relation.loader, let get = api.resource(relation.target)?.route(named: name),
                let field = field(relation.foreignKey, of: listing.route)
            else { continue }
            let scope = Dictionary(zip(listing.route.path.placeholders, listing.values)) { first, _ in first }
            let keys = Self.spread(
                listing.items.flatMap { $0[field.path]?.array ?? [$0[field.path] ?? .null] }.compactMap(\.scalarText))
            var absent = 0
            for key in keys {
                guard
                    let endpoint = endpoint(
                        get, get.pathParameters.map { $0.role == .key ? key : scope[$0.name] ?? "" })
                else { break }
                if case .failure(let error) = await call(
                    get, endpoint, isSure: false, as: "as the \(relation.name) of a \(resource.name)"), error.isAbsence
                {
                    absent += 1
                }
            }
            if absent > 0, absent == keys.count {
                fault(
                    "no \(relation.name.quoted) that its records name is a \(api[relation.target].name) on the server",
                    of: listing.route, at: relation.location, kind: relation.name)
            }
        }
    }

    private func list(_ route: Route, _ endpoint: RESTEndpoint, as check: String) async -> [JSONValue]? {
        items(in: try? await call(route, endpoint, isSure: true, as: check).get().value, of: route)
    }
}
