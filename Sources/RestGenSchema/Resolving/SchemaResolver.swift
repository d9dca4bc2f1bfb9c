/// Turns the nodes of a schema into the IR. The order of its stages is the order in which they need each other.
package enum SchemaResolver {
    /// Nil if `reporter` has an error afterwards. `documents` supplies includes and fixture files.
    package static func resolve(_ root: Node, documents: DocumentReader, reporter: Reporter) -> API? {
        let sections = Sections(root: root, documents: documents, reporter: reporter)
        let context = Context(reporter: reporter, root: root.location)
        let types = TypeReader(context: context)
        let transformers = TransformerReader(context: context)
        let apiForm = Form(sections.api, .api, reporter: reporter)
        APIReader(context: context).read(apiForm)
        let style: ServerStyle? = reporter.choice(apiForm["style"], "style")
        let defaults = Conventions(style: style ?? .plain)
        context.api.forms = reporter.choice(apiForm["forms"], "value of 'forms'") ?? defaults.style.forms
        context.api.reasonKey = defaults.style.reasonKey
        let keys: KeyStyle = reporter.choice(apiForm["keys"], "key style") ?? defaults.keys

        let declared = sections.types.map { types.declare($0, origin: .declared) }
        let resources = ResourceReader(context: context).declare(sections.resources)
        transformers.declareSwiftTypes(sections.transformers)
        AliasResolver(context: context).resolve(Array(zip(declared, sections.types)), keys: keys)
        transformers.read(sections.transformers, keys: keys)

        let reader = ConventionReader(context: context)
        ResourceReader(context: context).readModels(resources, naming: reader.applyNaming(apiForm, to: defaults))
        context.completeTypes()

        let conventions = reader.apply(apiForm, to: defaults, owner: .api)
        context.api.auth = conventions.authScheme
        for resource in resources {
            resource.conventions = reader.apply(resource.form, to: conventions, owner: Owner(resource: resource.id))
            ResourceRoutes(context: context, source: resource).resolveScope()
        }
        RelationResolver(context: context).link(resources)
        for resource in resources { AttributesResolver(context: context, source: resource).resolve() }
        for resource in resources { ResourceRoutes(context: context, source: resource).resolve() }
        for source in resources {
            LoaderChooser(context: context, source: source).choose()
            IncludeReader(context: context, source: source).read()
            source.resource.batch = BatchReader(context: context, source: source).read()
            source.resource.associations = source.associations(in: context)
        }
        context.api.routes = sections.routes.map { entry in
            RouteReader(context: context, resource: nil).custom(entry, conventions: conventions)
        }
        for entry in sections.groups { GroupReader(context: context).read(entry, conventions: conventions) }
        context.completeTypes()
        // Fixtures have wire keys, which would all seem wrong under a misspelled style.
        if style != nil || apiForm["style"] == nil {
            FixtureChecker(context: context, documents: documents).check(resources)
        }
        if style == .jsonapi { context.api.jsonAPI = JSONAPIReader(context: context).layout(of: resources) }
        context.api.resources = resources.map(\.resource)

        RecursionCheck(context: context).run()
        RouteClashCheck(context: context).run()
        QueryClashCheck(context: context).run()
        return reporter.hasErrors ? nil : context.api
    }
}
