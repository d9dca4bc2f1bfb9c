import RestGenCommandLine

/// `restgen generate` alone, so that a package that uses a plugin builds nothing else.
@main
enum PluginTool {
    static func main() {
        GenerateCommand().main(Array(CommandLine.arguments.dropFirst())).exit()
    }
}
