import Foundation

/// Repeats idempotent requests after a broken connection, a timeout, or a status that asks for patience.
public struct RESTRetryPlugin: RESTPlugin {
    /// The statuses that are worth another attempt.
    public var statuses: Set<Int> = [408, 429, 502, 503, 504]
    /// Which requests are safe to repeat: by default, those with an idempotent method or an `Idempotency-Key`.
    public var canRepeat: @Sendable (RESTRequest) -> Bool = {
        $0.method.isIdempotent || $0.headers["Idempotency-Key"] != nil
    }

    private let attempts: Int
    private let delay: Duration
    private let maximumDelay: Duration
    private let clock: any Clock<Duration>

    /// `attempts` counts the first one. Waits start at `delay` and double, each shortened at random by up to half.
    ///
    /// A `Retry-After` header replaces the wait; if it asks for more than `maximumDelay`, its reply is final.
    public init(
        attempts: Int = 3, delay: Duration = .milliseconds(500), maximumDelay: Duration = .seconds(30),
        clock: any Clock<Duration> = ContinuousClock()
    ) {
        self.attempts = attempts
        self.delay = delay
        self.maximumDelay = maximumDelay
        self.clock = clock
    }

    public func intercept(_ request: RESTRequest, next: Next) async throws -> RESTResponse {
        guard attempts > 1, request.content?.isReplayable != false, canRepeat(request) else {
            return try await next(request)
        }
        var backoff = min(delay, maximumDelay)
        for _ in 1..<attempts {
            var wait = backoff * Double.random(in: 0.5...1)
            do {
                let response = try await next(request)
                guard statuses.contains(response.status) else { return response }
                wait = response.retryAfter ?? wait
                guard wait <= maximumDelay else { return response }
            } catch let error as RESTError where error.kind == .transport || error.kind == .timedOut {
                // The last attempt, below, throws its error.
            }
            try await clock.sleep(for: wait)
            backoff = min(backoff * 2, maximumDelay)
        }
        return try await next(request)
    }
}
