import RestGenJSON

/// The members of some objects that stand in one place.
struct ObjectOutline {
    struct Member {
        let key: String
        var type: InferredType
        /// Those that are not null.
        let values: [JSONValue]

        /// Of the first value that the type does not keep as it is.
        var remark: Remark? {
            values.lazy.compactMap { value in type.change(to: value).map { Remark(key: key, value: value, message: $0) }
            }
            .first
        }
    }

    var members: [Member] = []
    /// Set where there are keys that no field can name, or no objects to go by.
    var isOpen: Bool = false
    /// The singular of each key that such objects stand under.
    var roles: [String] = []
}
