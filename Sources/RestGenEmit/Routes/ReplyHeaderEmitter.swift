import RestGenSchema

/// The properties that a client's `RESTReply` gains for the headers that its routes declare.
struct ReplyHeaderEmitter {
    let group: RouteGroup
    let names: SwiftNames

    /// Null if there are none. A header that has two types gets a property for each.
    var context: TemplateValue {
        var seen: Set<[String]> = []
        var members = NameScope(reserved: ReservedNames.anyMember.union(["value", "status", "headers", "header"]))
        let properties = group.routes.flatMap(\.route.replyHeaders).compactMap { header -> TemplateValue? in
            let type = names.spelling(header.type.unwrapped)
            guard seen.insert([header.wireName.lowercased(), type]).inserted else { return nil }
            let name = members.claim(Identifier.lowerCamel(header.swiftName ?? header.name))
            return [
                "name": .string(Identifier.escaped(name)), "type": .string(type),
                "wireName": .string(StringLiteral.quoted(header.wireName)),
                "doc": DocComment(header.doc ?? "The header `\(header.wireName)`.").context,
            ]
        }
        return properties.isEmpty ? .null : ["client": .string(group.clientName), "properties": .list(properties)]
    }
}
