/// How a request uses the session's `URLCache`. The cases mean what those of `URLRequest.CachePolicy` do.
public enum RESTCachePolicy: Sendable {
    case useProtocolCachePolicy
    case reloadIgnoringLocalCacheData
    case reloadIgnoringLocalAndRemoteCacheData
    case reloadRevalidatingCacheData
    case returnCacheDataElseLoad
    case returnCacheDataDontLoad
}
