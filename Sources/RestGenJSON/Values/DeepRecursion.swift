#if canImport(Darwin)
    import Darwin
#elseif canImport(Glibc)
    import Glibc
#elseif canImport(Musl)
    import Musl
#endif

/// Runs a recursive walk so that no input can overflow the caller's stack.
///
/// The frames of a walk grow with the user's structs and are several times larger in a debug build, so no
/// fixed depth is safe on the 512 KiB that a secondary thread has. A walk starts with a small allowance; the
/// rare one that uses it up starts again on a thread with a large stack.
package enum DeepRecursion {
    private static let shallowLevels: Int = 32
    private static let largeStackSize: Int = 32 << 20

    /// `walk` may run twice, so it must have no effect but its result.
    package static func run<Value>(_ walk: (Nesting) throws -> Value) throws -> Value {
        do {
            return try walk(Nesting(allowing: shallowLevels))
        } catch let error as Nesting.TooDeep {
            var result: Result<Value, any Error> = .failure(error)
            onLargeStack { result = Result { try walk(Nesting(allowing: Nesting.limit)) } }
            return try result.get()
        }
    }

    private static func onLargeStack(_ body: () -> Void) {
        withoutActuallyEscaping(body) { body in
            var attributes = pthread_attr_t()
            guard pthread_attr_init(&attributes) == 0 else { return }
            defer { pthread_attr_destroy(&attributes) }
            guard pthread_attr_setstacksize(&attributes, largeStackSize) == 0 else { return }
            var work: () -> Void = body
            withUnsafeMutablePointer(to: &work) { runAndJoin($0, &attributes) }
        }
    }

    private static func runAndJoin(_ work: UnsafeMutablePointer<() -> Void>, _ attributes: inout pthread_attr_t) {
        #if canImport(Glibc)
            var thread = pthread_t()
        #else
            var thread: pthread_t?
        #endif
        let status = pthread_create(
            &thread, &attributes,
            { argument in
                (argument as UnsafeMutableRawPointer?)?.assumingMemoryBound(to: (() -> Void).self).pointee()
                return nil
            }, work)
        if status == 0, let started = thread as pthread_t? { pthread_join(started, nil) }
    }
}
