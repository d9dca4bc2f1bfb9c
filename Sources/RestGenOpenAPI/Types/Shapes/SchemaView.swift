import RestGenSchema

/// A schema seen through the references and wrappers that only annotate another.
struct SchemaView {
    var shape: SchemaShape
    /// The component or other named schema that `shape` is.
    var component: Components.Component?
    var isNullable: Bool
    /// The keywords of the wrappers; the outermost wins.
    var keywords: EntryTable
    /// The keywords that belong to the place of use, and not to a named schema.
    var ownKeywords: EntryTable

    subscript(keyword: String) -> Node? { keywords[keyword] ?? shape.keywords[keyword] }

    var isReadOnly: Bool { self["readOnly"]?.flag ?? false }
    var isWriteOnly: Bool { self["writeOnly"]?.flag ?? false && !isReadOnly }
}
