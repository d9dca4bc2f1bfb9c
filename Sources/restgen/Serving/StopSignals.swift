import Foundation

/// Turns SIGINT and SIGTERM into a return from `wait()`. Make it before any thread, since threads inherit the mask.
struct StopSignals {
    private var signals: sigset_t = sigset_t()

    init() {
        sigemptyset(&signals)
        for number in [SIGINT, SIGTERM] { sigaddset(&signals, number) }
        pthread_sigmask(SIG_BLOCK, &signals, nil)
        // A shell starts a background job with SIGINT ignored.
        signal(SIGINT, SIG_DFL)
        // Whoever wanted only the URL may close the pipe.
        signal(SIGPIPE, SIG_IGN)
    }

    /// After it returns, a second signal ends the process at once.
    func wait() {
        var (signals, received): (sigset_t, Int32) = (signals, 0)
        while sigwait(&signals, &received) == EINTR {}
        pthread_sigmask(SIG_UNBLOCK, &signals, nil)
    }
}
