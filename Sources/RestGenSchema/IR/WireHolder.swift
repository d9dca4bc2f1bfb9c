/// A part of the IR that holds a value of the wire model, and adds names, positions and docs to it.
///
/// The members of `wire` read as its own, unless it has one of the same name.
@dynamicMemberLookup @usableFromInline
package protocol WireHolder {
    associatedtype Wire
    var wire: Wire { get set }
}

extension WireHolder {
    @inlinable package subscript<Value>(dynamicMember member: WritableKeyPath<Wire, Value>) -> Value {
        get { wire[keyPath: member] }
        set { wire[keyPath: member] = newValue }
    }
}
