import RestGenSchema

extension Node {
    /// A keyword that is true or false. Documents also quote these, or spell them as YAML 1.1 allows.
    var flag: Bool? {
        if let bool { return bool }
        switch text?.lowercased() {
        case "true", "yes", "on": return true
        case "false", "no", "off": return false
        default: return nil
        }
    }
}
