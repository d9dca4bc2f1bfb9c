import Foundation

/// Renders the parts of one exchange without its secrets, found by their names and by their values.
struct Redactor {
    private let request: RESTRequest
    private let words: [String]

    init(request: RESTRequest, words: [String]) {
        self.request = request
        self.words = words.map(SecretNames.plain)
    }

    func text(of url: URL) -> String {
        url.hiding(parameters: request.secretParameters.union(url.parameterNames.filter(isSecret)))
    }

    /// Whether the request's body has a field that would be hidden.
    var bodyHoldsSecret: Bool {
        guard let body = request.unformattedBody ?? request.body else { return false }
        let type = request.headers["Content-Type"]
        if type?.hasPrefix("multipart/") == true {
            return (request.secretFields + ["password"]).contains { name in
                ["name=\"\(name)\"", "[\(name)]\""].contains { body.range(of: Data($0.utf8)) != nil }
            }
        }
        let open = Redactor(request: RESTRequest(url: request.url), words: [])
        return text(of: body, type: type) != open.text(of: body, type: type)
    }

    func lines(of headers: RESTHeaders) -> [String] {
        headers.map { name, value in
            if request.isSecret(header: name) || isSecret(name) || SecretNames.isCredential(header: name) {
                return "\(name): hidden"
            }
            if name.lowercased() == "link" {
                return "\(name): " + value.split(separator: ">").map { $0.prefix { $0 != "?" } }.joined(separator: ">")
            }
            if name.lowercased() == "location", let url = request.url.resolving(value) {
                return "\(name): \(text(of: url))"
            }
            return "\(name): \(value)"
        }
    }

    func text(of body: Data, type: String?) -> String {
        if type?.hasPrefix("application/x-www-form-urlencoded") == true {
            let pairs: [String] = String(decoding: body, as: UTF8.self).split(separator: "&").map { pair in
                let name = String(pair.prefix { $0 != "=" })
                return isSecret(name.removingPercentEncoding ?? name) ? name + "=hidden" : String(pair)
            }
            return pairs.joined(separator: "&")
        }
        guard let json = try? JSONValue(json: body) else { return "(\(body.count) bytes)" }
        return text(of: json, depth: 0)
    }

    /// Removes the request's own credentials wherever they recur, such as in a link or an error's body.
    func scrubbing(_ text: String) -> String {
        var secrets: [String] = request.secretParameters.compactMap { request.url.parameter($0) }
        for (name, value) in request.headers
        where request.isSecret(header: name) || SecretNames.isCredential(header: name) {
            secrets += value.split(separator: " ").suffix(1).map(String.init)
        }
        secrets += secretsOfBody
        var text = text
        // Replacing a word of a few letters would only garble the entry.
        for secret in secrets where secret.count >= 4 {
            text = text.replacingOccurrences(of: secret, with: "hidden")
            text = text.replacingOccurrences(of: PercentEncoding.escape(secret), with: "hidden")
        }
        return text
    }

    private var secretsOfBody: [String] {
        guard let body = request.unformattedBody ?? request.content?.bytes else { return [] }
        guard let json = try? JSONValue(json: body) else {
            let isForm = request.headers["Content-Type"]?.hasPrefix("application/x-www-form-urlencoded") == true
            let form = isForm ? URL(string: "?" + String(decoding: body, as: UTF8.self)) : nil
            return form?.parameterNames.filter(isSecret).compactMap { form?.parameter($0) } ?? []
        }
        var (pending, found) = ([json], [String]())
        while let value = pending.popLast() {
            pending += value.array ?? value.object?.values ?? []
            found += value.object?.compactMap { isSecret($0.key) ? $0.value.scalarText : nil } ?? []
        }
        return found
    }

    private func text(of value: JSONValue, depth: Int) -> String {
        guard depth < 32 else { return "..." }
        switch value {
        case .object(let object):
            var members: [String] = []
            for (key, member) in object {
                let shown = isSecret(key) ? "\"hidden\"" : text(of: member, depth: depth + 1)
                members.append(key.debugDescription + ":" + shown)
            }
            return "{" + members.joined(separator: ",") + "}"
        case .array(let items): return "[" + items.map { text(of: $0, depth: depth + 1) }.joined(separator: ",") + "]"
        case .string(let string): return string.debugDescription
        default: return value.scalarText ?? "null"
        }
    }

    /// A form writes a nested field as `user[pin]`.
    private func isSecret(_ name: String) -> Bool {
        SecretNames.holds(name, anyOf: words)
            || name.split { $0 == "[" || $0 == "]" }.contains { request.secretFields.contains(String($0)) }
    }
}
