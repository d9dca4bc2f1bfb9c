import RestGenSchema

/// What an operation's tag and id say once the marks of the framework that made them are gone.
struct OperationTitle {
    /// The words of its tag, or else of the class that its id names.
    let group: [String]
    /// None if it has no id.
    let words: [String]
    /// The class that its id names, which keeps `findAll` apart from that of other classes.
    let owner: [String]

    init(_ operation: DocumentOperation) {
        var id = operation.id ?? ""
        // `read_item_items__item_id__get` is a function's name, then the path and the method.
        let path = String(operation.address.written.map { $0.isLetter || $0.isNumber ? $0 : "_" })
        let address = path + "_" + operation.method.lowercased()
        if id.count > address.count, id.hasSuffix(address) { id.removeLast(address.count) }
        // `AlbumsController_findAll`, `MemoService_ListMemos` and `Web.UserController.index` begin with a class.
        var parts = id.split { "_.#@\\".contains($0) }.map(String.init)
        let position = parts.dropLast().lastIndex { $0.hasSuffix("Controller") || $0.hasSuffix("Service") }
        let className = position.flatMap { parts[$0].first?.isUppercase == true ? parts[$0] : nil }
        if let position, className != nil { parts.removeFirst(position + 1) }
        var words = parts.flatMap(Words.split)
        // `listUsingGET_1` has a method and a serial number that only keep ids apart.
        if let using = words.lastIndex(of: "Using"), using > 0, words.dropFirst(using + 1).first == operation.method {
            words.removeLast(words.count - using)
        } else if parts.count == 2, parts[1].count < 3, Int(parts[1]) != nil, parts[0].first?.isLowercase == true {
            words.removeLast()
        }
        // `api_v1_users_list` begins with the path's prefix.
        for segment in operation.address.path.split(separator: "/") {
            guard words.count > 2, words[0] == segment, OperationNamer.isPrefix(segment) else { break }
            words.removeFirst()
        }
        self.words = words
        owner = className.map { Array(Words.split($0).dropLast()) } ?? []
        let tag = operation.tags.first
        group = tag == nil || tag == className ? owner : Self.words(ofTag: tag ?? "")
    }

    /// `user-rest-controller` is the name of a class too.
    private static func words(ofTag tag: String) -> [String] {
        var words = Words.split(tag)
        guard words.count > 1, words.last?.lowercased() == "controller" || tag.hasSuffix("-resource") else {
            return words
        }
        words.removeLast()
        if words.count > 1, ["rest", "api"].contains(words.last?.lowercased()) { words.removeLast() }
        return words
    }
}
