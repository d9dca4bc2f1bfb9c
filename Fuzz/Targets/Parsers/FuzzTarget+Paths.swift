import Foundation
import RestGenJSON
import RestGenWire

@testable import RestGenRuntime
@testable import RestGenSchema

extension FuzzTarget {
    /// A path, and a document on the next line.
    static let path: FuzzTarget = FuzzTarget(
        name: "path", maxLength: 128, words: ["[-1]", "[0]", "\\."],
        seeds: { ["a.b[1]\n" + #"{"a":{"b":[1,2]}}"#, #"[-1].x\.y"# + "\n" + #"[0,{"x.y":null}]"#] },
        check: { data in
            let (text, document) = data.halves
            guard let path = try? JSONPath(parsing: text) else { return }
            try require(try JSONPath(parsing: path.description) == path, "a path survives writing")
            guard var value = try? JSONValue(parsing: document) else { return }
            let sought = try Data(document.utf8).withUnsafeBytes { bytes in
                var reader = JSONReader(bytes)
                return try reader.seek(path) ? try reader.value() : nil
            }
            try require(sought == value[path], "seeking in the text finds what the tree has")
            value.set("mark", at: path)
            try require(value[path] == "mark", "what is put at a path is found there")
        })

    /// A route's path, and on the next line the value of each placeholder.
    static let route: FuzzTarget = FuzzTarget(
        name: "route", maxLength: 96, words: ["/:a", "{b}", "%2F", "%2e", "..", "\u{301}", "\u{600}"],
        seeds: { ["/posts/:id\n7", "/files/{name}.{ext}/a%20b\na/b?é"] },
        check: { data in
            let (text, value) = data.halves
            guard let template = try? RestGenWire.PathTemplate(parsing: text) else { return }
            let copy = try RestGenWire.PathTemplate(parsing: template.description)
            try require(copy == template, "a template survives writing")
            let filled = RestGenRuntime.PathTemplate(
                template.description, values: template.placeholders.map { _ in value })
            guard filled.problem == nil else { return }
            let segments = filled.path.utf8.split(separator: 0x2F, omittingEmptySubsequences: false)
            try require(segments.count == text.utf8.count { $0 == 0x2F } + 1, "a value adds no segment")
            try require(filled.query.isEmpty, "a value adds no query")
            let url = URLComponents(string: "http://host.example" + filled.path, encodingInvalidCharacters: false)
            try require(url?.percentEncodedPath == filled.path, "\(filled.path) is the path of a URL")
        })

    static let type: FuzzTarget = FuzzTarget(
        name: "type", maxLength: 800, words: ["list<", "map<", ">", "[", "]", "?"],
        seeds: { ["list<map<Book>>?", " [ int? ] ", "LIST<a>"] },
        check: { data in
            guard let type = try? TypeExpression(data.text) else { return }
            try require(data.text.utf8.dropFirst(type.nameOffset).starts(with: type.name.utf8), "the name is in place")
            let text = type.containers.reversed().reduce(type.name) { inner, container in
                container == .optional ? inner + "?" : container == .list ? "[\(inner)]" : "map<\(inner)>"
            }
            let copy = try TypeExpression(text)
            try require(copy.name == type.name && copy.containers == type.containers, "a type survives writing")
        })
}
