/// A handler of changes. Cancelling it ends the calls.
@MainActor
public final class LiveToken {
    private var handler: (() -> Void)?
    private weak var owner: AnyObject?
    private let hasOwner: Bool
    /// What a token without an owner keeps alive. One with an owner is kept by its sources instead.
    private var sources: [LiveSource]

    init(owner: AnyObject?, sources: [LiveSource], handler: @escaping () -> Void) {
        (self.owner, hasOwner, self.handler) = (owner, owner != nil, handler)
        self.sources = owner == nil ? sources : []
        for source in sources { source.add(self, isKept: owner != nil) }
    }

    /// Ends the calls, and releases the handler.
    public func cancel() { (handler, sources) = (nil, []) }

    var isActive: Bool { handler != nil && (!hasOwner || owner != nil) }

    func fire() {
        if isActive { handler?() } else { cancel() }
    }
}
