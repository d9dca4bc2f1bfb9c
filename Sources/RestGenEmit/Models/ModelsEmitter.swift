import RestGenSchema

/// The context of the `Models` template: every type, each inline one after the type that owns it.
struct ModelsEmitter {
    private let names: SwiftNames
    private let structs: StructEmitter

    init(names: SwiftNames, transformers: TransformerNames) {
        self.names = names
        structs = StructEmitter(names: names, transformers: transformers)
    }

    var contents: Contents {
        let sections = families.map { family in
            Section(list: "types", name: names.types[family[0].id], weight: family.reduce(0) { $0 + weight(of: $1) }) {
                family.map(context)
            }
        }
        return Contents(variables: ["types": []], sections: sections)
    }

    /// Each type that no other owns, followed by those that it owns.
    private var families: [[TypeDeclaration]] {
        var owned: [TypeID: [TypeDeclaration]] = [:]
        var roots: [TypeDeclaration] = []
        for type in names.api.types {
            switch type.origin {
            case .field(let owner, _), .variant(let owner, _), .item(let owner): owned[owner, default: []].append(type)
            default: roots.append(type)
            }
        }
        return roots.map { root in
            var (pending, family) = ([root], [TypeDeclaration]())
            while let type = pending.popLast() {
                family.append(type)
                pending += (owned[type.id] ?? []).reversed()
            }
            return family
        }
    }

    private func weight(of type: TypeDeclaration) -> Int {
        switch type.definition {
        // A resource's model has a draft and a patch.
        case .object(let object): (4 + object.fields.count) * (names.api.resource(type.id) == nil ? 1 : 3)
        case .enumeration(let enumeration): 4 + enumeration.cases.count / 2
        case .union(let union): 4 + union.variants.count
        case .alias: 1
        }
    }

    private func context(of type: TypeDeclaration) -> TemplateValue {
        var doc = DocComment(type.doc)
        doc.add(type.deprecation)
        let name = names.types[type.id]
        var kinds: [String: TemplateValue] = ["struct": .null, "enum": .null, "union": .null, "alias": .null]
        switch type.definition {
        case .object(let object):
            kinds["struct"] = structs.context(of: type, object, doc: doc)
        case .alias(let target):
            kinds["alias"] = ["name": .string(name), "doc": doc.context, "type": .string(names.spelling(target))]
        case .enumeration(let enumeration):
            let cases = zip(names.members(of: type.id), enumeration.cases).map { ($0, $1.value) }
            kinds["enum"] = EnumShape(name: name, doc: doc, cases: cases, isOpen: !enumeration.isClosed).context(
                isNested: false)
        case .union(let union):
            kinds["union"] = [
                "name": .string(name), "doc": doc.context, "tag": .string(union.tag.map(StringLiteral.quoted) ?? "nil"),
                "variants": .list(variants(of: union, type.id)),
            ]
        }
        return TemplateValue(kinds)
    }

    private func variants(of union: UnionType, _ id: TypeID) -> [TemplateValue] {
        zip(union.variants, names.members(of: id)).enumerated().map { index, pair in
            [
                "name": .string(Identifier.escaped(pair.1)), "type": .string(names.spelling(pair.0.type)),
                "word": .string(StringLiteral.quoted(pair.0.name)), "index": .string(String(index)),
            ]
        }
    }
}
