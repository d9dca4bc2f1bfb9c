/// The values that have been read for a model, which its initialiser takes in the order of its mapping.
///
/// They lie in a buffer of the runtime's own, so nothing depends on how the compiler lays the model out.
@_documentation(visibility: internal)
public struct RESTSlots: ~Copyable {
    struct Slot {
        let offset: Int
        let type: Any.Type
    }

    let base: UnsafeMutableRawPointer
    let isFilled: UnsafeMutableBufferPointer<Bool>
    private let slots: UnsafeBufferPointer<Slot>
    private var taken: Int = 0

    init(base: UnsafeMutableRawPointer, isFilled: UnsafeMutableBufferPointer<Bool>, slots: UnsafeBufferPointer<Slot>) {
        (self.base, self.isFilled, self.slots) = (base, isFilled, slots)
    }

    subscript(index: Int) -> UnsafeMutableRawPointer { base + slots[index].offset }

    /// Takes the next value.
    public mutating func next<Value>() -> Value {
        // No input leads here: generated code lists its fields and its arguments from one list.
        precondition(
            taken < slots.count && slots[taken].type == Value.self, "a mapping's fields differ from what it makes")
        isFilled[taken] = false
        taken += 1
        return self[taken - 1].assumingMemoryBound(to: Value.self).move()
    }
}
