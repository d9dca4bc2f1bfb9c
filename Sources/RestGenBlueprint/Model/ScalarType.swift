/// The built-in types, as a schema spells them.
package enum ScalarType: String, CaseIterable, Sendable {
    case string, bool, int, int64, double, decimal, datetime, date, url, uuid, data, json, file
}
