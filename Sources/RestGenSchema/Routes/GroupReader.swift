/// Adds a group and its routes to the API.
struct GroupReader {
    let context: Context
    private var reporter: Reporter { context.reporter }

    func read(_ entry: Node.Entry, conventions inherited: Conventions) {
        let form = Form(entry.value, .group, reporter: reporter)
        let conventions = ConventionReader(context: context).apply(form, to: inherited, owner: Owner(route: entry.key))
        let entries = reporter.entries(form["routes"], "names to routes")
        if entries.isEmpty {
            reporter.missing("the group \(entry.key.quoted) needs 'routes'", in: form, at: entry.location)
        }
        let routes = entries.map {
            RouteReader(context: context, resource: nil, group: entry.key).custom($0, conventions: conventions)
        }
        let group = Group(
            name: entry.key, swiftName: reporter.name(form["swiftName"]), doc: reporter.text(form["doc"]),
            location: entry.location)
        context.api.routes += routes
        context.api.groups.append(group)
    }
}
