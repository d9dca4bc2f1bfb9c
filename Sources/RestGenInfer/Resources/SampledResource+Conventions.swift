import RestGenJSON
import RestGenSchema

extension SampledResource {
    /// The path that the schema language gives a resource of this name.
    func defaultPath(isList: Bool) -> String {
        "/" + NameAllocator.words(isList ? Inflector.plural(name) : name).joined(separator: "_")
    }

    /// The path that the samples show, without any final slash.
    var shownPath: String? {
        if let path { return path.hasSuffix("/") ? String(path.dropLast()) : path }
        guard let collection, !["", ".", ".."].contains(collection) else { return nil }
        let escaped = collection.utf8.map { byte in
            let text = String(Unicode.Scalar(byte))
            let digits = String(byte, radix: 16, uppercase: true)
            return NameAllocator.isPlain(text) || text == "." ? text : (byte < 16 ? "%0" : "%") + digits
        }
        return "/" + escaped.joined()
    }

    var conventions: JSONObject {
        var result = JSONObject()
        if path?.hasSuffix("/") == true { result["suffix"] = "/" }
        var envelope = JSONObject()
        envelope["one"] = one?.key.map(JSONValue.string)
        envelope["many"] = many?.key.map(JSONValue.string)
        if !envelope.isEmpty { result["envelope"] = .object(envelope) }
        result["pagination"] = pagination
        return result
    }
}
