import RestGenJSON

/// The values other than null that some objects have under one key.
struct Column {
    let key: String
    var values: [JSONValue] = []

    /// In the order in which the keys first appear.
    static func all(of objects: [JSONObject]) -> [Column] {
        var columns: [Column] = []
        var positions: [String: Int] = [:]
        for object in objects {
            for (key, value) in zip(object.keys, object.values) {
                let position = positions[key] ?? columns.count
                if position == columns.count {
                    positions[key] = position
                    columns.append(Column(key: key))
                }
                if !value.isNull { columns[position].values.append(value) }
            }
        }
        return columns
    }
}
