/// All that one of the four top-level templates renders, in one file or in several.
struct Contents {
    /// The variables of every file, with an empty list for each kind of section.
    var variables: [String: TemplateValue]
    var sections: [Section] = []

    /// The variables of a file that holds these sections.
    func context(of sections: [Section]) -> [String: TemplateValue] {
        var lists: [String: [TemplateValue]] = [:]
        for section in sections { lists[section.list, default: []] += section.items() }
        return variables.merging(lists.mapValues(TemplateValue.list)) { _, filled in filled }
    }
}
