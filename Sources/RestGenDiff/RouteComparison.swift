import RestGenJSON
import RestGenSchema

/// Compares one route of the old description with the route of the new one that its requests reach.
struct RouteComparison {
    private let comparison: Comparison
    private let was: Route
    private let now: Route
    private let name: String

    private var old: Version { comparison.old }
    private var new: Version { comparison.new }

    init(_ comparison: Comparison, was: Route, now: Route) {
        (self.comparison, self.was, self.now, name) = (comparison, was, now, comparison.old.api.fullName(of: was))
    }

    func run() {
        compareAccess()
        compareParameters()
        compareBodies()
        compareReplies()
        for header in was.replyHeaders {
            let sent = now.replyHeaders.first { $0.wireName.lowercased() == header.wireName.lowercased() }
            guard sent.map({ new.spelling($0.type) }) != old.spelling(header.type) else { continue }
            let isMisread =
                sent != nil && header.shape.core != .scalar(.string) && sent?.shape.core != header.shape.core
            spot("the header \(header.wireName.quoted)", at: sent?.location).add(
                isMisread ? .breaking : .source,
                "the reply's header \(header.wireName.quoted) \(sent == nil ? "is gone" : "has another type")")
        }
        if name != new.api.fullName(of: now) || was.swiftName != now.swiftName {
            spot("its name").add(.source, "the route \(name.quoted) is now \(new.api.fullName(of: now).quoted)")
        }
    }

    /// A place whose witness is the old app's plainest request, as `change` leaves it.
    private func spot(
        _ subject: String, at location: SourceLocation? = nil,
        _ change: @escaping (inout Change.Witness, JSONValue) -> Void = { _, _ in }
    ) -> Comparison.Spot {
        let place = comparison.newPlace()
        place.root = Place.Root(route: name) { [old, was] value, _ in
            var witness = old.request(of: was)
            if let value { change(&witness, value) }
            return witness
        }
        return Comparison.Spot(
            place: place, side: .request, name: subject, location: location ?? now.location, isText: true)
    }

    private func compareAccess() {
        if case .required = now.auth,
            was.auth.choices.isEmpty || !was.auth.choices.allSatisfy(now.auth.choices.contains)
        {
            spot("its auth").add(.breaking, "\(name.quoted) now needs a credential that the old app may not have")
        } else if case .required = now.auth, case .optional = was.auth {
            spot("its auth").add(.breaking, "\(name.quoted) now needs a credential, which the old app can go without")
        }
        if (was.baseURL, was.port) != (now.baseURL, now.port) {
            spot("its server").add(.breaking, "\(name.quoted) has moved to another server")
        }
        if was.merges, !now.merges, now.method == .put {
            spot("its merging").add(
                .breaking,
                "\(name.quoted) now clears what a request leaves out, and the old app sends only what has changed")
        }
        if let rule = was.idempotency,
            rule.header != now.idempotency?.header || now.idempotency?.lifetime ?? 0 < rule.lifetime
        {
            spot("its idempotency").add(
                .breaking,
                "\(name.quoted) no longer knows a repeated request for as long as the old app's outbox expects")
        }
        for header in now.headers
        where !was.headers.contains(where: {
            $0.name.lowercased() == header.name.lowercased() && $0.value == header.value
        })
            && !was.headerParameters.contains(where: { $0.wireName.lowercased() == header.name.lowercased() })
        {
            // These only say what the client would like.
            let isWish = header.name.lowercased().hasPrefix("accept") || header.name.lowercased() == "user-agent"
            spot(header.name).add(
                isWish ? .safe : .breaking,
                "\(name.quoted) now has the header \(header.name.quoted) with a value that the old app does not send")
        }
    }

    private func compareParameters() {
        let names = (was.path.placeholders, now.path.placeholders)
        if names.0 != names.1, names.0.sorted() == names.1.sorted() {
            spot("its path").add(.breaking, "the placeholders of \(name.quoted) have changed places")
        }
        for (index, (before, after)) in zip(was.placeholders, now.placeholders).enumerated() {
            let place = spot(after.name.quoted, at: now.pathParameters[index].location) { [old, was] in
                $0.target = old.request(of: was, path: (index, $1)).target
            }
            comparison.compare(Comparison.field(before.shape), Comparison.field(after.shape), at: place)
        }
        let (before, after) = (old.parameters(of: was), new.parameters(of: now))
        for parameter in after {
            let place = spot("the parameter \(parameter.wire.name.quoted)", at: parameter.location) {
                [old, was] witness, value in
                if !parameter.isHeader {
                    witness.target = old.request(of: was, query: (parameter.wire.name, value)).target
                }
            }
            guard let sent = before.first(where: { $0.key == parameter.key }) else {
                place.add(
                    parameter.wire.shape.isOptional ? .safe : .breaking,
                    place.name
                        + (parameter.wire.shape.isOptional
                            ? " is new" : " is now required, and the old app does not send it"))
                continue
            }
            if sent.mayBeAbsent, !parameter.wire.shape.isOptional {
                place.add(.breaking, "\(place.name) is now required, and the old app can leave it out")
            }
            if sent.wire.style != parameter.wire.style,
                sent.wire.shape.isList || old.view(of: sent.wire.shape, .value, nil) != nil
            {
                place.add(
                    .breaking,
                    "\(place.name) is now written in the style \(parameter.wire.style.rawValue), and not \(sent.wire.style.rawValue)"
                )
            }
            if let word = sent.words.first(where: { !parameter.words.contains($0) }) {
                place.add(
                    .breaking,
                    "the old app can send \(word.quoted) for \(place.name), which the server no longer takes",
                    witness: .string(word))
            }
            if sent.narrowsList, sent.assumed != parameter.assumed {
                place.add(.breaking, "without \(place.name), the old app now gets another list")
            }
            if sent.swiftName != parameter.swiftName {
                place.add(.source, "\(place.name) has another name or type in Swift")
            }
            comparison.compare(Comparison.field(sent.wire.shape), Comparison.field(parameter.wire.shape), at: place)
        }
        for parameter in before where !after.contains(where: { $0.key == parameter.key }) {
            let location = now.resource.flatMap(new.api.resource).flatMap { parameter.narrowsList ? $0.location : nil }
            let place = spot("the parameter \(parameter.wire.name.quoted)", at: location) { [old, was] in
                $0.target = old.request(of: was, query: (parameter.wire.name, $1)).target
            }
            if let moved = after.first(where: { !$0.name.isEmpty && $0.name == parameter.name }) {
                place.add(
                    .breaking, "\(place.name) has moved to \(moved.wire.name.quoted), so its value is lost",
                    witness: old.sample(parameter.wire.shape))
                continue
            }
            guard parameter.narrowsList else {
                place.add(.source, "\(place.name) is gone")
                continue
            }
            place.add(
                .breaking, "\(place.name) is gone, so the old app gets another list than it asks for",
                witness: parameter.words.first.map(JSONValue.string) ?? old.sample(parameter.wire.shape))
        }
    }

    private func compareBodies() {
        guard let read = now.body else {
            if was.body != nil { spot("its body").add(.source, "\(name.quoted) no longer takes a body") }
            return
        }
        guard let sent = was.body else {
            let view = new.view(of: read.shape, read.part, read.recipe)
            let isRefused = !read.shape.isOptional && new.refuses([:], as: read.shape, view: view, on: .request)
            return spot("its body").add(
                isRefused ? .breaking : .source, "\(name.quoted) now takes a body, and the old app sends none")
        }
        guard sent.encoding == read.encoding, sent.envelope == read.envelope,
            old.api.jsonAPIDescription(of: was) == new.api.jsonAPIDescription(of: now)
        else {
            return spot("its body").add(.breaking, "the body of \(name.quoted) now has another encoding or envelope")
        }
        if sent.shape.isOptional, !read.shape.isOptional {
            spot("its body").add(.breaking, "\(name.quoted) now needs a body, and the old app can leave it out")
        }
        guard sent.encoding != .raw else { return }
        let place = comparison.newPlace()
        let view = new.view(of: read.shape, read.part, read.recipe)
        place.root = Place.Root(route: name) { [old, new, was] value, isForgiving in
            if isForgiving, let value, !new.refuses(value, as: read.shape, view: view, on: .request) { return nil }
            var witness = old.request(of: was)
            witness.body = value.map { JSONValue.null.setting($0, at: sent.envelope) }
            return witness
        }
        var spot = Comparison.Spot(
            place: place, side: .request, name: "the body of \(name.quoted)", location: now.location)
        spot.views = (
            Version.View(type: 0, part: sent.part, recipe: sent.recipe),
            Version.View(type: 0, part: read.part, recipe: read.recipe)
        )
        comparison.compare(Comparison.field(sent.shape), Comparison.field(read.shape), at: spot)
        guard now.isClosed, let view, let own = old.view(of: sent.shape, sent.part, sent.recipe) else { return }
        let known = Set(new.fields(of: view).map(\.path))
        if let field = old.fields(of: own).first(where: { !known.contains($0.path) }) {
            spot.add(
                .breaking, "\(name.quoted) now refuses '\(field.path)', which the old app can send",
                witness: old.sample(own).setting(old.sample(field.shape), at: field.path))
        }
    }

    private func compareReplies() {
        guard let read = was.result else {
            if now.result != nil { spot("its reply").add(.safe, "\(name.quoted) now has a reply") }
            return
        }
        let place = comparison.newPlace()
        let view = old.view(of: read.shape, .value, read.recipe)
        place.root = Place.Root(route: name) { [old, was, now] value, isForgiving in
            if isForgiving, let value, !old.refuses(value, as: read.shape, view: view, on: .reply) { return nil }
            var witness = old.request(of: was)
            (witness.isReply, witness.body) = (true, value.map { JSONValue.null.setting($0, at: now.result?.envelope) })
            return witness
        }
        var spot = Comparison.Spot(
            place: place, side: .reply, name: "the reply of \(name.quoted)", location: now.location)
        // These fetch the record when the reply has no body.
        let fetches =
            [.action(.update), .action(.replace)].contains(was.kind)
            && was.resource.flatMap(old.api.resource)?.route(for: .get) != nil
        guard let sent = now.result else {
            return spot.add(
                read.shape.isOptional || read.isRaw || fetches ? .source : .breaking,
                "\(name.quoted) no longer has a reply")
        }
        guard !read.isRaw else {
            if !sent.isRaw || sent.shape != read.shape { spot.add(.source, "\(spot.name) has another type") }
            return
        }
        let isXML = (was.xml?.reply != nil, now.xml?.reply != nil)
        guard !sent.isRaw, sent.envelope == read.envelope, isXML.0 == isXML.1 else {
            return spot.add(
                .breaking, "\(spot.name) now has another encoding or envelope", witness: new.sample(sent.shape))
        }
        if sent.shape.isOptional, !read.shape.isOptional, !read.shape.isList, !fetches {
            spot.add(.breaking, "\(spot.name) can now be empty")
        }
        if case let types = (old.spelling(read.type), new.spelling(sent.type)), types.0 != types.1 {
            spot.add(.source, "\(spot.name) is now \(types.1), and was \(types.0)")
        }
        if let pages = sent.pagination, read.pagination.map({ !$0.reads(pages) }) ?? (pages.style != .link) {
            let location = now.resource.flatMap(new.api.resource)?.location
            self.spot("its pages", at: location).add(
                .breaking, "the list is now cut into pages in another way, so the old app does not get all of it")
        }
        spot.views = (Version.View(type: 0, recipe: sent.recipe), Version.View(type: 0, recipe: read.recipe))
        comparison.compare(Comparison.field(sent.shape), Comparison.field(read.shape), at: spot)
    }
}

extension Pagination {
    /// Whether a client that pages in this way gets every page of a server that pages in the other.
    fileprivate func reads(_ other: Pagination) -> Bool {
        let signs = zip([next, more, last, pages], [other.next, other.more, other.last, other.pages])
        return style == other.style && (style == .link || parameter == other.parameter) && isInBody == other.isInBody
            && items == other.items
            && (start == other.start || probesFirst) && signs.allSatisfy { $0 == nil || $0 == $1 }
    }
}

extension API {
    /// The JSON:API type that a route's body names; nil in any other style.
    fileprivate func jsonAPIDescription(of route: Route) -> String? {
        route.jsonAPI?.request.flatMap { jsonAPI?.objects[$0]?.type }
    }
}
