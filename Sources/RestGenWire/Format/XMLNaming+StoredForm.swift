extension XMLStyle: Storable {}

extension XMLNaming: StoredObject {
    static var blank: Self { Self() }

    mutating func list(_ member: inout StoredMembers) {
        member("name", &name)
        member("prefix", &prefix)
        member("namespace", &namespace)
        member("item", &item)
        member("attribute", &isAttribute)
        member("text", &isText)
        member("wrapped", &isWrapped)
    }
}

extension Blueprint.XMLBodies: StoredObject {
    static var blank: Self { Self() }

    mutating func list(_ member: inout StoredMembers) {
        member("style", &style, usually: .plain)
        member("request", &request)
        member("reply", &reply)
        member("error", &error)
        member("mediaType", &mediaType, usually: "application/xml")
    }
}
