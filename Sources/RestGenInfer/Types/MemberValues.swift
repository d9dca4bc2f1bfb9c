import RestGenJSON

/// The values other than null that some objects have under one key.
struct MemberValues {
    let key: String
    var values: [JSONValue] = []

    /// In the order in which the keys first appear.
    static func all(of objects: [JSONObject]) -> [MemberValues] {
        var columns: [MemberValues] = []
        var positions: [String: Int] = [:]
        for object in objects {
            for (key, value) in zip(object.keys, object.values) {
                let position = positions[key] ?? columns.count
                if position == columns.count {
                    positions[key] = position
                    columns.append(MemberValues(key: key))
                }
                if !value.isNull { columns[position].values.append(value) }
            }
        }
        return columns
    }
}
