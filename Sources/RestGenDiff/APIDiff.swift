import RestGenJSON
import RestGenSchema

/// What a new description of an API means for the apps that were built from the old one.
package struct APIDiff: Sendable {
    /// The weightiest first, and then in the order of the new description.
    package let changes: [Change]

    package var isBreaking: Bool { changes.first?.verdict == .breaking }

    package init(old: API, new: API) {
        let comparison = Comparison(old: old, new: new)
        Self.compareRoutes(comparison)
        comparison.finish()
        changes = Self.gather(comparison.places + comparison.places.flatMap(\.held))
    }

    private static func compareRoutes(_ comparison: Comparison) {
        struct Address: Hashable {
            let method: Route.Method
            let path: String
            let isStream: Bool
        }
        let bases = (comparison.old.blueprint.basePath, comparison.new.blueprint.basePath)
        func address(_ route: Route, under base: String) -> Address {
            let parts = route.path.parts.map { if case .literal(let text) = $0 { text } else { "{}" } }
            return Address(
                method: route.method, path: (route.baseURL == nil ? base : "") + parts.joined(),
                isStream: route.result?.isStream == true)
        }
        let (old, new) = (comparison.old.api, comparison.new.api)
        let routes = new.allRoutes
        let (byAddress, byName) = (
            Dictionary(grouping: routes) { address($0, under: bases.1) },
            Dictionary(routes.map { (new.fullName(of: $0), $0) }) { first, _ in first }
        )
        func add(
            _ verdict: Change.Verdict, _ message: String, at location: SourceLocation, subject: String, to route: Route,
            of version: Version
        ) {
            let place = comparison.newPlace()
            place.root = Place.Root(route: version.api.fullName(of: route)) { _, _ in version.request(of: route) }
            place.findings = [Place.Finding(verdict: verdict, message: message, location: location, subject: subject)]
        }
        var reached: Set<String> = []
        for was in old.allRoutes {
            let same = byAddress[address(was, under: bases.0)]
            let (name, candidates) = (old.fullName(of: was), same ?? byAddress[address(was, under: bases.1)] ?? [])
            if same == nil, !candidates.isEmpty {
                add(
                    .breaking, "the base path is now '\(bases.1)/', and was '\(bases.0)/'", at: new.location,
                    subject: "base", to: was, of: comparison.old)
            }
            guard let now = candidates.first(where: { new.fullName(of: $0) == name }) ?? candidates.first else {
                let moved = byName[name].map { "is now \($0.method.rawValue) \($0.path)" } ?? "is gone"
                let owner = was.resource.flatMap { id in new.resources.first { $0.name == old[id].name } }
                add(
                    .breaking, "\(name.quoted), \(was.method.rawValue) \(was.path), \(moved)",
                    at: byName[name]?.location ?? owner?.location ?? new.location, subject: name, to: was,
                    of: comparison.old)
                reached.insert(name)
                continue
            }
            reached.insert(new.fullName(of: now))
            RouteComparison(comparison, was: was, now: now).run()
        }
        for route in routes where !reached.contains(new.fullName(of: route)) {
            add(
                .safe, "\(new.fullName(of: route).quoted), \(route.method.rawValue) \(route.path), is new",
                at: route.location, subject: new.fullName(of: route), to: route, of: comparison.new)
        }
    }

    /// One change for each thing on each line, with its weightiest verdict and the routes that this reaches.
    private static func gather(_ places: [Place]) -> [Change] {
        struct Key: Hashable {
            let location: SourceLocation
            let subject: Substring
        }
        var changes: [Key: Change] = [:]
        for place in places where !place.findings.isEmpty {
            let roots = place.roots()
            for finding in place.findings {
                var change = Change(verdict: finding.verdict, message: finding.message, location: finding.location)
                for (root, way) in roots {
                    let isForgiving = way.contains(where: \.isForgiving)
                    if finding.verdict == .breaking, isForgiving || change.witness == nil {
                        guard
                            let witness = root.witness(
                                finding.witness.map { way.reduce($0) { $1.wrap($0) } }, isForgiving)
                        else { continue }
                        change.witness = change.witness ?? witness
                    }
                    change.routes.append(root.route)
                }
                guard !change.routes.isEmpty else { continue }
                // A field that several types inherit has one line, and each type's name before its own.
                let key = Key(
                    location: finding.location,
                    subject: finding.subject.hasPrefix("'")
                        ? finding.subject.split(separator: ".").last ?? "" : finding.subject[...])
                if changes[key]?.verdict == change.verdict { changes[key]?.routes += change.routes }
                if changes[key].map({ $0.verdict < change.verdict }) ?? true { changes[key] = change }
            }
        }
        return changes.values.map { change in
            var change = change
            change.routes = Set(change.routes).sorted()
            return change
        }.sorted {
            ($1.verdict, $0.location.file, $0.location.line, $0.location.column, $0.message) < (
                $0.verdict, $1.location.file, $1.location.line, $1.location.column, $1.message
            )
        }
    }
}
