import RestGenSchema

/// Takes from the names of schemas what only the server's code needs: `AlbumResponseDto` becomes `Album`.
struct ModelNamer {
    /// Words that end the name of a class for the wire, and that say nothing of a resource's records.
    private static let roles: Set<String> = [
        "dto", "response", "resource", "read", "out", "output", "public", "schema", "model", "entity", "serializer",
        "view", "vm", "vo", "representation",
    ]

    let types: TypeTranslator

    /// A name that is taken is never given, and resources choose first.
    func name(_ resources: inout [FoundResource], operations: [DocumentOperation]) {
        var named: Set<ObjectIdentifier> = []
        for index in resources.indices where !resources[index].isCopy {
            let resource = resources[index]
            guard let component = types.reader.view(of: resource.model).component else {
                resources[index].name = resource.collection.noun
                continue
            }
            var words = Self.words(of: component.key)
            let own = Words.split(resource.collection.noun).last?.lowercased()
            while words.count > 1, let last = words.last?.lowercased(), Self.roles.contains(last), last != own {
                words.removeLast()
            }
            let name = Words.upperCamel(words)
            if types.rename(component, to: name) {
                named.insert(ObjectIdentifier(component))
            } else if name == resource.collection.noun {
                resources[index].accessor = resource.key == nil ? name : Inflector.plural(name)
            }
        }
        shortenOthers(except: named, operations: operations)
        for index in resources.indices {
            let name = types.reader.view(of: resources[index].model).component?.name
            resources[index].name = name ?? resources[index].collection.noun
        }
        for index in resources.indices where resources[index].isCopy { nameCopy(&resources[index]) }
    }

    /// The badges at `/players/{id}/badges` are `PlayerBadge`, and the client still calls them `badges`.
    private func nameCopy(_ resource: inout FoundResource) {
        let path = resource.collection
        func noun(_ segment: String) -> String { ResourcePath("/" + segment).noun }
        let owners: [String] = zip(path.segments, path.segments.dropFirst()).filter { $0 != "{}" && $1 == "{}" }
            .map { noun($0.0) }
        let all: [String] = path.segments.filter { !$0.contains("{") && !OperationNamer.isPrefix($0[...]) }.map(noun)
        var names: [String] = owners.indices.reversed().map { owners[$0...].joined() + path.noun }
        if owners.isEmpty { names = [path.noun] }
        resource.name = types.reserve(name: names.first(where: types.isFree) ?? all.joined())
        if !path.scope.isEmpty { resource.accessor = Inflector.plural(path.noun) }
    }

    private func shortenOthers(except named: Set<ObjectIdentifier>, operations: [DocumentOperation]) {
        let stems = Dictionary(operations.map { ("Body_" + ($0.id ?? ""), $0.stem) }) { first, _ in first }
        let wishes = types.reader.components.listed.filter { !named.contains(ObjectIdentifier($0)) }.map { component in
            (component, stems[component.key].map { $0 + "Request" } ?? Words.upperCamel(Self.words(of: component.key)))
        }
        let counts = Dictionary(wishes.map { ($0.1, 1) }, uniquingKeysWith: +)
        for (component, name) in wishes where counts[name] == 1 { _ = types.rename(component, to: name) }
    }

    /// Without a package, as in `models.User` or `v1User`, and without `Dto`.
    private static func words(of key: String) -> [String] {
        let last = key.split(separator: ".").last ?? ""
        let isQualified = last.first?.isUppercase == true && last.allSatisfy { $0.isLetter || $0.isNumber }
        var words = Words.split(isQualified ? String(last) : key)
        if words.count > 1, key.first == "v", key.dropFirst().first?.isNumber == true,
            words[1].first?.isUppercase == true
        {
            words.removeFirst()
        }
        if words.count > 1, words.last?.lowercased() == "dto" { words.removeLast() }
        return words
    }
}
