/// Operations on the text of file paths, which never look at a disk.
package enum FileName {
    static func resolve(_ name: String, from file: String) -> String {
        guard !name.hasPrefix("/"), let slash = file.lastIndex(of: "/") else { return normalized(name) }
        return normalized(file[...slash] + name)
    }

    /// `path` without `.` and without each `..` that follows a folder's name, so that one file has one spelling.
    package static func normalized(_ path: String) -> String {
        var parts: [Substring] = []
        for part in path.split(separator: "/") where part != "." {
            if part == "..", let last = parts.last, last != ".." {
                parts.removeLast()
            } else {
                parts.append(part)
            }
        }
        return (path.hasPrefix("/") ? "/" : "") + parts.joined(separator: "/")
    }

    /// `pet-shop.restgen.yaml` gives `PetShop`; `schema.yaml` and `restgen.yaml` give `API`.
    static func apiName(for path: String) -> String {
        var parts = (path.split(separator: "/").last ?? "").split(separator: ".")
        if parts.count > 1 { parts.removeLast() }
        if parts.last == "restgen" { parts.removeLast() }
        let words = Words.split(parts.joined(separator: " "))
        return words.isEmpty || words == ["schema"] ? "API" : words.map(Words.capitalized).joined()
    }
}
