import RestGenJSON

/// All that the samples show of one collection or singleton.
struct SampledResource {
    /// Where replies of one kind have their content; `key` is nil if they are bare.
    struct Wrapping {
        let key: String?
        let file: String
    }

    /// The singular, in UpperCamelCase.
    var name: String
    /// The file that shows it first.
    let file: String
    /// Its key in a json-server database.
    var collection: String?
    var path: String?
    var pagination: JSONValue?
    var one: Wrapping?
    var many: Wrapping?
    /// A key may repeat between these, as when two files show one record, but not inside one.
    var batches: [[JSONValue]] = []

    var values: [JSONValue] { batches.flatMap { $0 } }
}
