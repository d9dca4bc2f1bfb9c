/// The native type that a schema has become.
struct ImportedType: Hashable {
    indirect enum Form: Hashable {
        /// A built-in type other than `json`.
        case scalar(String)
        /// A value that the document leaves free.
        case free
        /// A value that the document types in a way that the language cannot.
        case fallback
        case enumeration(String)
        case object(String)
        case union(String)
        case list(ImportedType)
        case map(ImportedType)
    }

    var form: Form
    var isOptional: Bool = false

    /// As a schema spells it: `list<Pet>?`.
    var expression: String {
        let text: String =
            switch form {
            case .scalar(let name), .enumeration(let name), .object(let name), .union(let name): name
            case .free, .fallback: "json"
            case .list(let item): "list<\(item.expression)>"
            case .map(let item): "map<\(item.expression)>"
            }
        return isOptional ? text + "?" : text
    }

    var isList: Bool { item != nil }

    /// Whether it is a scalar or an enum.
    var isScalar: Bool {
        switch form {
        case .scalar, .enumeration: true
        default: false
        }
    }

    var item: ImportedType? {
        if case .list(let item) = form { item } else { nil }
    }

    var objectName: String? {
        if case .object(let name) = form { name } else { nil }
    }

    var unwrapped: ImportedType { ImportedType(form: form) }

    /// What is left inside all lists and maps.
    var innermost: Form {
        switch form {
        case .list(let item), .map(let item): item.innermost
        default: form
        }
    }

    /// The object or union that every value holds.
    var heldName: String? {
        switch form {
        case .object(let name), .union(let name): isOptional ? nil : name
        default: nil
        }
    }
}
