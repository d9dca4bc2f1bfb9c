import RestGenJSON

/// Resolves the `recipes` of one object into whole mappings.
struct RecipeResolver {
    let context: Context
    let object: ObjectSource
    private var reporter: Reporter { context.reporter }

    func resolve() -> [Recipe] {
        let entries = reporter.entries(object.recipes, "names to recipes").filter { entry in
            if entry.key == "standard" {
                reporter.error("the recipe 'standard' is the fields' own 'from' and 'transform'", at: entry.location)
            }
            return entry.key != "standard"
        }
        guard !entries.isEmpty else { return [] }
        let positions = Dictionary(zip(entries.map(\.key), 0...)) { first, _ in first }
        let bases: [Int?] = entries.map { entry in
            guard let node = baseNode(of: entry, among: positions), let name = reporter.text(node, "a recipe's name"),
                name != "standard"
            else { return nil }
            if positions[name] == nil {
                reporter.unknown("recipe", name, among: ["standard"] + entries.map(\.key), at: node.location)
            }
            return positions[name]
        }
        let walk = DependencyOrder(Array(entries.indices)) { bases[$0].map { [$0] } ?? [] }
        for cycle in walk.cycles {
            let chain = DependencyOrder.describe(cycle) { entries[$0].key }
            reporter.error(
                "the recipe \(entries[cycle[0]].key.quoted) extends itself (\(chain))", at: entries[cycle[0]].location)
        }
        let standard = object.fields.map(\.field).map {
            Recipe.Mapping(
                field: $0.name, path: $0.path, transform: $0.transform, isStandard: true, location: $0.location)
        }
        var recipes = [Recipe?](repeating: nil, count: entries.count)
        for index in walk.order {
            let base = bases[index].flatMap { recipes[$0] }?.mappings ?? standard
            let skipsExtends = baseNode(of: entries[index], among: positions) != nil
            recipes[index] = recipe(entries[index], base: base, skipsExtends: skipsExtends)
        }
        return recipes.compactMap { $0 }
    }

    /// A field may be called `extends` too; then the key means the field unless its value names a recipe.
    private func baseNode(of entry: Node.Entry, among recipes: [String: Int]) -> Node? {
        guard let node = entry.value["extends"] else { return nil }
        let namesRecipe = node.text.map { $0 == "standard" || recipes[$0] != nil } ?? false
        return object.fieldsByName["extends"] == nil || namesRecipe ? node : nil
    }

    private func recipe(_ entry: Node.Entry, base: [Recipe.Mapping], skipsExtends: Bool) -> Recipe {
        var changes: [String: Node.Entry] = [:]
        for change in reporter.entries(entry.value, "fields to wire paths")
        where !(skipsExtends && change.key == "extends") {
            if context.field(change.key, of: object, at: change.location) != nil { changes[change.key] = change }
        }
        let mappings = zip(object.fields, base).map { source, inherited in
            changes[inherited.field].map { mapping($0, of: source, inherited: inherited) } ?? inherited
        }
        // Inherited paths go in first, so that a conflict is reported where this recipe caused it.
        let layout = PathTree()
        for isChanged in [false, true] {
            for (source, mapping) in zip(object.fields, mappings) where (changes[mapping.field] != nil) == isChanged {
                guard let path = mapping.path, let conflict = layout.insert(source, at: path), isChanged else {
                    continue
                }
                reporter.error("in the recipe \(entry.key.quoted), \(conflict)", at: mapping.location)
            }
        }
        return Recipe(name: entry.key, mappings: mappings, location: entry.location)
    }

    private func mapping(_ change: Node.Entry, of source: FieldSource, inherited: Recipe.Mapping) -> Recipe.Mapping {
        let field = source.field
        var mapping = inherited
        mapping.location = change.value.location
        mapping.isStandard = false
        if change.value.isNull {
            if !field.type.isOptional, !source.hasDefault, field.isOnModel, !context.isUnknown(field.type) {
                reporter.error(
                    "a recipe cannot drop \(field.name.quoted), which is not optional and has no default",
                    at: change.location)
            }
            (mapping.path, mapping.transform) = (nil, nil)
            return mapping
        }
        if mapping.path == nil { (mapping.path, mapping.transform) = (field.path, field.transform) }
        let form =
            change.value.entries == nil
            ? Form("from", change.value) : Form(change.value, .recipeField, reporter: reporter)
        if let node = form["from"] { mapping.path = reporter.path(node) }
        if form.has("transform") {
            mapping.transform =
                ChainResolver(context: context).resolve(form["transform"], for: field.type, at: change.location).chain
        }
        return mapping
    }
}
