// Runs a program as Godot runs a game's assembly: from a stream, in a context that it unloads afterwards, and with the
// assembly's folder as the base directory. The arguments are the assembly and then its own.
using System;
using System.IO;
using System.Runtime.CompilerServices;
using System.Runtime.Loader;

internal static class Host
{
    [MethodImpl(MethodImplOptions.NoInlining)]
    private static WeakReference Run(string path, string[] arguments)
    {
        AppDomain.CurrentDomain.SetData("APP_CONTEXT_BASE_DIRECTORY", Path.GetDirectoryName(path) + Path.DirectorySeparatorChar);
        var context = new AssemblyLoadContext("game", isCollectible: true);
        using (FileStream stream = File.OpenRead(path)) context.LoadFromStream(stream).EntryPoint.Invoke(null, [arguments]);
        context.Unload();
        return new WeakReference(context, trackResurrection: true);
    }

    private static void Main(string[] arguments)
    {
        WeakReference context = Run(Path.GetFullPath(arguments[0]), arguments[1..]);
        for (int tries = 0; tries < 20 && context.IsAlive; ++tries)
        {
            GC.Collect();
            GC.WaitForPendingFinalizers();
        }
        if (context.IsAlive) throw new InvalidOperationException("The assembly cannot be unloaded.");
    }
}
