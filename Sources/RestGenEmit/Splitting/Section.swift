/// Declarations that go into one file together, such as a type and the inline types that it owns.
struct Section {
    /// The template variable that lists sections of this kind.
    var list: String
    /// What decides its file, so that it stays there as the schema changes. Nil for one that is always in the first.
    var name: String?
    /// About what it costs to compile, counted in stored properties.
    var weight: Int
    /// Its items of the list. They are made when their file is rendered, so only one file's are held at a time.
    var items: () -> [TemplateValue]
}
