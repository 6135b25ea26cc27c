// Warren for C#: Unity, Godot and .NET. It needs Warren's C library beside it; see docs/csharp.md.
// It keeps to C# 7, and for Unity to .NET Standard 2.0 with no unsafe code, callbacks or reflection, so that IL2CPP can take it.
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;
using System.Threading;

namespace Warren
{
    /// <summary>Every refusal. Its message is a sentence for people.</summary>
    public sealed class WarrenException : Exception
    {
        internal WarrenException(string code, string message) : base(message) { Code = code; }

        public string Code { get; }
    }

    /// <summary>A layout or project file, ready for many seeds and threads.</summary>
    public sealed class LevelSource : IDisposable
    {
        private readonly Native.SourceHandle handle;

        public LevelSource(string fileText)
        {
            handle = Native.warren_load(Native.Bytes(fileText), out IntPtr error);
            Native.ThrowIfSet(error);
            Floors = Native.warren_floor_count(handle);
            SavedSeed = Native.Text(Native.warren_saved_seed(handle));
        }

        public int Floors { get; }
        public string SavedSeed { get; }

        public IReadOnlyList<Parameter> Parameters()
        {
            // Setting a cell of a table may change how many there are.
            lock (handle)
            {
                return Reader.List(Native.warren_param_count(handle),
                                   i => new Parameter(new Reader(Native.warren_param_at(handle, i))));
            }
        }

        /// <summary>The value is text such as 12, 0.75, 3..8 or on.</summary>
        public void Set(string key, string value)
        {
            lock (handle)
            {
                if (Native.warren_set_param(handle, Native.Bytes(key), Native.Bytes(value), out IntPtr error) == 0)
                    Native.ThrowIfSet(error);
            }
        }

        /// <summary>Lets a number, such as budget, go evenly from the first floor to the last.</summary>
        public void SetRamp(string key, string first, string last)
        {
            lock (handle)
            {
                if (Native.warren_set_ramp(handle, Native.Bytes(key), Native.Bytes(first), Native.Bytes(last), out IntPtr error) == 0)
                    Native.ThrowIfSet(error);
            }
        }

        /// <summary>A seed is a word or a whole number. Floors count from 0.</summary>
        public Level Generate(string seed, int floor = 0, CancellationToken token = default(CancellationToken))
        {
            return WithLevel(seed, floor, level => new Level(level), token);
        }

        /// <summary>The same level as the text of a layout file.</summary>
        public string GenerateJson(string seed, int floor = 0, CancellationToken token = default(CancellationToken))
        {
            return WithLevel(seed, floor, level => Native.Text(Native.warren_level_json(level)), token);
        }

        public void Dispose() { handle.Dispose(); }

        private T WithLevel<T>(string seed, int floor, Func<IntPtr, T> read, CancellationToken token)
        {
            IntPtr cancel = Native.warren_cancel_new();
            IntPtr level = IntPtr.Zero;
            try
            {
                using (token.Register(() => Native.warren_cancel_request(cancel)))
                {
                    level = Native.warren_generate_floor(handle, Native.Bytes(seed), floor, cancel, out IntPtr error);
                    Native.ThrowIfSet(error);
                }
                return read(level);
            }
            catch (WarrenException refusal) when (refusal.Code == "cancelled")
            {
                throw new OperationCanceledException(token);
            }
            finally
            {
                Native.warren_level_free(level);
                Native.warren_cancel_free(cancel);
            }
        }
    }

    // The classes below copy the structs of warren.h, which says what each member means. None needs freeing.

    public sealed class Level
    {
        internal Level(IntPtr level)
        {
            Rooms = Reader.List(Native.warren_room_count(level), i => new Room(new Reader(Native.warren_room_at(level, i))));
            Doors = Reader.List(Native.warren_door_count(level), i => new Door(new Reader(Native.warren_door_at(level, i))));
            Markers = Reader.List(Native.warren_marker_count(level),
                                  i => new Marker(new Reader(Native.warren_marker_at(level, i))));
            IntPtr spawn = Native.warren_level_spawn(level);
            Spawn = spawn == IntPtr.Zero ? null : new TileRect(new Reader(spawn));
            Grid = new TileGrid(new Reader(Native.warren_level_grid(level)));
            Tiles = new TileLayers(new Reader(Native.warren_level_tiles(level)), level);
            var metrics = new Dictionary<string, int>();
            for (int i = 0; Native.warren_metric_name(i) != IntPtr.Zero; ++i)
                metrics[Native.Text(Native.warren_metric_name(i))] = Native.warren_level_metric(level, Native.warren_metric_name(i));
            Metrics = metrics;
        }

        public IReadOnlyList<Room> Rooms { get; }
        public IReadOnlyList<Door> Doors { get; }
        public IReadOnlyList<Marker> Markers { get; }
        /// <summary>The tile where a player begins; null if the level has no start.</summary>
        public TileRect Spawn { get; }
        public TileGrid Grid { get; }
        public TileLayers Tiles { get; }
        /// <summary>-1 for one that has no value.</summary>
        public IReadOnlyDictionary<string, int> Metrics { get; }
    }

    /// <summary>In tiles. Y points down, and coordinates may be negative.</summary>
    public sealed class TileRect
    {
        internal TileRect(Reader r)
        {
            X = r.Number();
            Y = r.Number();
            Width = r.Number();
            Height = r.Number();
        }

        public int X { get; }
        public int Y { get; }
        public int Width { get; }
        public int Height { get; }
    }

    public sealed class Parameter
    {
        internal Parameter(Reader r)
        {
            Key = r.Text();
            Label = r.Text();
            Help = r.Text();
            Type = r.Text();
            Value = r.Text();
            Allowed = r.Text();
            Min = r.Number();
            Max = r.Number();
        }

        public string Key { get; }
        public string Label { get; }
        public string Help { get; }
        public string Type { get; }
        public string Value { get; }
        public string Allowed { get; }
        public int Min { get; }
        public int Max { get; }
    }

    /// <summary>Type is string, number, bool or json. Text is a string's content, or else as JSON has it.</summary>
    public sealed class ItemProperty
    {
        internal ItemProperty(Reader r)
        {
            Name = r.Text();
            Type = r.Text();
            Text = r.Text();
        }

        public string Name { get; }
        public string Type { get; }
        public string Text { get; }
    }

    public sealed class Details
    {
        internal Details(Reader r)
        {
            Name = r.Text();
            Note = r.Text();
            Properties = r.Items(each => new ItemProperty(each));
        }

        public string Name { get; }
        public string Note { get; }
        public IReadOnlyList<ItemProperty> Properties { get; }
    }

    public sealed class Room
    {
        internal Room(Reader r)
        {
            Id = r.Number();
            Kind = r.Text();
            Role = r.Text();
            Template = r.Text();
            Node = r.Text();
            Shape = r.Text();
            Rects = r.Items(each => new TileRect(each));
            Details = new Details(new Reader(r.Pointer()));
            int intensity = r.Number();
            Intensity = intensity < 0 ? (int?)null : intensity;
            Purpose = r.Text();
            int distance = r.Number();
            Distance = distance < 0 ? (int?)null : distance;
            IntPtr placed = r.Pointer();
            Placed = placed == IntPtr.Zero ? null : new Placement(new Reader(placed));
        }

        public int Id { get; }
        public string Kind { get; }
        public string Role { get; }
        public string Template { get; }
        public string Node { get; }
        public string Shape { get; }
        public IReadOnlyList<TileRect> Rects { get; }
        public Details Details { get; }
        /// <summary>How hard it is meant to be, from 0 to 100. The rooms of a mission have one.</summary>
        public int? Intensity { get; }
        /// <summary>What it is furnished as, such as library; may be empty.</summary>
        public string Purpose { get; }
        /// <summary>The fewest doors from the start; null if no way leads here.</summary>
        public int? Distance { get; }
        /// <summary>Null unless it has the floor of a template.</summary>
        public Placement Placed { get; }
    }

    /// <summary>A template is mirrored from left to right, and then turned clockwise by quarters. X and Y are the top left of its floor.</summary>
    public sealed class Placement
    {
        internal Placement(Reader r)
        {
            X = r.Number();
            Y = r.Number();
            Turns = r.Number();
            Mirrored = r.Number() != 0;
        }

        public int X { get; }
        public int Y { get; }
        public int Turns { get; }
        public bool Mirrored { get; }
    }

    /// <summary>So many of a thing that markers give. Things of one name are interchangeable, on all floors.</summary>
    public sealed class Need
    {
        internal Need(Reader r)
        {
            Thing = r.Text();
            Count = r.Number();
            UsedUp = r.Number() != 0;
        }

        public string Thing { get; }
        public int Count { get; }
        /// <summary>Opening the lock takes them from the player.</summary>
        public bool UsedUp { get; }
    }

    public sealed class Door
    {
        internal Door(Reader r)
        {
            Id = r.Number();
            Kind = r.Text();
            Tiles = new TileRect(r);
            RoomA = r.Number();
            RoomB = r.Number();
            Key = r.Number();
            OneWay = r.Number() != 0;
            ToFloor = r.Number();
            ToDoor = r.Number();
            Flight = r.Text();
            Details = new Details(new Reader(r.Pointer()));
            Variant = r.Text();
            Needs = r.Items(each => new Need(each));
            OpensFrom = r.Number();
            Secret = r.Number() != 0;
        }

        public int Id { get; }
        public string Kind { get; }
        public TileRect Tiles { get; }
        public int RoomA { get; }
        public int RoomB { get; }
        public int Key { get; }
        public bool OneWay { get; }
        public int ToFloor { get; }
        public int ToDoor { get; }
        public string Flight { get; }
        /// <summary>Such as barred_door, which behaves as its kind does; mostly empty.</summary>
        public string Variant { get; }
        /// <summary>All of these open it, and it stays open. Stairs can have them too.</summary>
        public IReadOnlyList<Need> Needs { get; }
        /// <summary>A shortcut is first passed from this room, and then both ways; else 0.</summary>
        public int OpensFrom { get; }
        public bool Secret { get; }
        public Details Details { get; }
    }

    public sealed class Marker
    {
        internal Marker(Reader r)
        {
            Id = r.Number();
            Kind = r.Text();
            X = r.Number();
            Y = r.Number();
            Room = r.Number();
            Blocks = r.Number() != 0;
            Details = new Details(new Reader(r.Pointer()));
            Gives = r.Text();
            Width = r.Number();
            Height = r.Number();
            Facing = r.Text();
        }

        public int Id { get; }
        public string Kind { get; }
        public int X { get; }
        public int Y { get; }
        public int Room { get; }
        public bool Blocks { get; }
        /// <summary>The thing that a player gains here; mostly empty.</summary>
        public string Gives { get; }
        /// <summary>Of its footprint from X and Y, as it lies.</summary>
        public int Width { get; }
        public int Height { get; }
        /// <summary>Where its front points: none, north, east, south or west.</summary>
        public string Facing { get; }
        public Details Details { get; }
    }

    /// <summary>Lists hold the tiles of the box, row by row.</summary>
    public sealed class TileGrid
    {
        internal TileGrid(Reader r)
        {
            Box = new TileRect(r);
            Tiles = Array.ConvertAll(r.Bytes(Box), number => (TileKind)number);
            Rooms = r.Numbers(Box);
        }

        public TileRect Box { get; }
        public IReadOnlyList<TileKind> Tiles { get; }
        public IReadOnlyList<int> Rooms { get; }
    }

    public sealed class TileLayers
    {
        internal TileLayers(Reader r, IntPtr level)
        {
            Box = new TileRect(r);
            Image = r.Text();
            TileWidth = r.Number();
            TileHeight = r.Number();
            Margin = r.Number();
            Spacing = r.Number();
            Columns = r.Number();
            Solid = Array.ConvertAll(r.Bytes(Box), number => number != 0);
            Layers = Reader.List(r.Number(), i => new TileLayer(new Reader(Native.warren_layer_at(level, i)), Box));
            Look = r.Text();
            Sheets = r.Items(each => new TileSheet(each));
            CellWidth = r.Number();
            CellHeight = r.Number();
        }

        /// <summary>Of Warren's own art: crypt, grove, keep, or empty.</summary>
        public string Look { get; }
        public TileRect Box { get; }
        public string Image { get; }
        public int TileWidth { get; }
        public int TileHeight { get; }
        public int Margin { get; }
        public int Spacing { get; }
        public int Columns { get; }
        public IReadOnlyList<bool> Solid { get; }
        public IReadOnlyList<TileLayer> Layers { get; }
        /// <summary>In order of First. Numbers below the first of these are tiles of Image.</summary>
        public IReadOnlyList<TileSheet> Sheets { get; }
        /// <summary>In pixels. The tiles of Image are to be scaled to this size.</summary>
        public int CellWidth { get; }
        public int CellHeight { get; }
    }

    /// <summary>An image of painted rooms. A tile that is larger than a cell reaches up and to the right.</summary>
    public sealed class TileSheet
    {
        internal TileSheet(Reader r)
        {
            Name = r.Text();
            Image = r.Text();
            Transparent = r.Text();
            First = r.Number();
            Count = r.Number();
            TileWidth = r.Number();
            TileHeight = r.Number();
            Margin = r.Number();
            Spacing = r.Number();
            Columns = r.Number();
        }

        public string Name { get; }
        public string Image { get; }
        public string Transparent { get; }
        /// <summary>The number that its first tile has in a cell.</summary>
        public int First { get; }
        public int Count { get; }
        public int TileWidth { get; }
        public int TileHeight { get; }
        public int Margin { get; }
        public int Spacing { get; }
        public int Columns { get; }
    }

    /// <summary>As in Tiled, a cell is 0, or the tile's number plus 1 with flags for flips in the top three bits.</summary>
    public sealed class TileLayer
    {
        internal TileLayer(Reader r, TileRect box)
        {
            Name = r.Text();
            Cells = Array.ConvertAll(r.Numbers(box), number => unchecked((uint)number));
            Shifted = r.Number() != 0;
            Opacity = r.Number();
        }

        public string Name { get; }
        public IReadOnlyList<uint> Cells { get; }
        public bool Shifted { get; }
        /// <summary>In percent.</summary>
        public int Opacity { get; }
    }

    public enum TileKind { Wall, Floor, Corridor, Door, Open, Secret, Locked, Exit, Barred, Sealed, Earth }

    /// <summary>Reads the members of C structs in turn. Each is an int32 or a pointer, and aligned to its size.</summary>
    internal sealed class Reader
    {
        private readonly IntPtr start;
        private int offset;

        public Reader(IntPtr address) { start = address; }

        public static T[] List<T>(int count, Func<int, T> item)
        {
            var items = new T[count];
            for (int i = 0; i < count; ++i) items[i] = item(i);
            return items;
        }

        public int Number() { return Marshal.ReadInt32(start, Take(4)); }
        public IntPtr Pointer() { return Marshal.ReadIntPtr(start, Take(IntPtr.Size)); }
        public string Text() { return Native.Text(Pointer()); }

        /// <summary>A pointer and a count.</summary>
        public T[] Items<T>(Func<Reader, T> item)
        {
            var first = new Reader(Pointer());
            return List(Number(), i => item(first));
        }

        public byte[] Bytes(TileRect box)
        {
            var bytes = new byte[box.Width * box.Height];
            IntPtr from = Pointer();
            if (bytes.Length > 0) Marshal.Copy(from, bytes, 0, bytes.Length);
            return bytes;
        }

        public int[] Numbers(TileRect box)
        {
            var numbers = new int[box.Width * box.Height];
            IntPtr from = Pointer();
            if (numbers.Length > 0) Marshal.Copy(from, numbers, 0, numbers.Length);
            return numbers;
        }

        private int Take(int size)
        {
            if (start == IntPtr.Zero) throw new WarrenException("out_of_memory", "No memory.");
            int place = (offset + size - 1) / size * size;
            offset = place + size;
            return place;
        }
    }

    internal static class Native
    {
        private const string Library = "warren";
        private const CallingConvention C = CallingConvention.Cdecl;

#if NETCOREAPP3_0_OR_GREATER
        // Godot loads a game's assembly from a stream, so .NET does not know the folder beside it. This event comes after
        // .NET's own search, and leaves SetDllImportResolver, which an assembly may call only once, to the game.
        static Native()
        {
            var context = System.Runtime.Loader.AssemblyLoadContext.GetLoadContext(typeof(Native).Assembly);
            context.ResolvingUnmanagedDll += ResolveImport;
            // The handler would keep Godot's editor from unloading the assembly.
            context.Unloading += unloaded => unloaded.ResolvingUnmanagedDll -= ResolveImport;
        }

        // In Godot these folders are the build's output and the project.
        private static IntPtr ResolveImport(System.Reflection.Assembly assembly, string name)
        {
            if (name != Library) return IntPtr.Zero;
            string file = RuntimeInformation.IsOSPlatform(OSPlatform.Windows) ? "warren.dll"
                        : RuntimeInformation.IsOSPlatform(OSPlatform.OSX) ? "libwarren.dylib" : "libwarren.so";
            foreach (string folder in new[] { AppContext.BaseDirectory, Environment.CurrentDirectory })
            {
                string path = System.IO.Path.Combine(folder, file);
                if (System.IO.File.Exists(path)) return NativeLibrary.Load(path);
            }
            return IntPtr.Zero;
        }
#endif

        internal sealed class SourceHandle : SafeHandle
        {
            public SourceHandle() : base(IntPtr.Zero, true) { }
            public override bool IsInvalid => handle == IntPtr.Zero;

            protected override bool ReleaseHandle()
            {
                warren_source_free(handle);
                return true;
            }
        }

        public static byte[] Bytes(string text) { return text == null ? null : Encoding.UTF8.GetBytes(text + "\0"); }

        public static string Text(IntPtr address)
        {
            if (address == IntPtr.Zero) throw new WarrenException("out_of_memory", "No memory.");
            int length = 0;
            while (Marshal.ReadByte(address, length) != 0) ++length;
            var bytes = new byte[length];
            Marshal.Copy(address, bytes, 0, length);
            return Encoding.UTF8.GetString(bytes);
        }

        public static void ThrowIfSet(IntPtr error)
        {
            if (error == IntPtr.Zero) return;
            var thrown = new WarrenException(Text(warren_error_code(error)), Text(warren_error_message(error)));
            warren_error_free(error);
            throw thrown;
        }

        [DllImport(Library, CallingConvention = C)] public static extern IntPtr warren_error_code(IntPtr error);
        [DllImport(Library, CallingConvention = C)] public static extern IntPtr warren_error_message(IntPtr error);
        [DllImport(Library, CallingConvention = C)] public static extern void warren_error_free(IntPtr error);
        [DllImport(Library, CallingConvention = C)] public static extern SourceHandle warren_load(byte[] fileText, out IntPtr error);
        [DllImport(Library, CallingConvention = C)] public static extern void warren_source_free(IntPtr source);
        [DllImport(Library, CallingConvention = C)] public static extern int warren_floor_count(SourceHandle source);
        [DllImport(Library, CallingConvention = C)] public static extern IntPtr warren_saved_seed(SourceHandle source);
        [DllImport(Library, CallingConvention = C)] public static extern int warren_param_count(SourceHandle source);
        [DllImport(Library, CallingConvention = C)] public static extern IntPtr warren_param_at(SourceHandle source, int index);
        [DllImport(Library, CallingConvention = C)] public static extern int warren_set_param(
            SourceHandle source, byte[] key, byte[] value, out IntPtr error);
        [DllImport(Library, CallingConvention = C)] public static extern int warren_set_ramp(
            SourceHandle source, byte[] key, byte[] first, byte[] last, out IntPtr error);
        [DllImport(Library, CallingConvention = C)] public static extern IntPtr warren_generate_floor(
            SourceHandle source, byte[] seed, int floor, IntPtr cancel, out IntPtr error);
        [DllImport(Library, CallingConvention = C)] public static extern IntPtr warren_cancel_new();
        [DllImport(Library, CallingConvention = C)] public static extern void warren_cancel_request(IntPtr cancel);
        [DllImport(Library, CallingConvention = C)] public static extern void warren_cancel_free(IntPtr cancel);
        [DllImport(Library, CallingConvention = C)] public static extern void warren_level_free(IntPtr level);
        [DllImport(Library, CallingConvention = C)] public static extern IntPtr warren_level_json(IntPtr level);
        [DllImport(Library, CallingConvention = C)] public static extern int warren_room_count(IntPtr level);
        [DllImport(Library, CallingConvention = C)] public static extern IntPtr warren_room_at(IntPtr level, int index);
        [DllImport(Library, CallingConvention = C)] public static extern int warren_door_count(IntPtr level);
        [DllImport(Library, CallingConvention = C)] public static extern IntPtr warren_door_at(IntPtr level, int index);
        [DllImport(Library, CallingConvention = C)] public static extern int warren_marker_count(IntPtr level);
        [DllImport(Library, CallingConvention = C)] public static extern IntPtr warren_marker_at(IntPtr level, int index);
        [DllImport(Library, CallingConvention = C)] public static extern IntPtr warren_level_spawn(IntPtr level);
        [DllImport(Library, CallingConvention = C)] public static extern IntPtr warren_level_grid(IntPtr level);
        [DllImport(Library, CallingConvention = C)] public static extern IntPtr warren_level_tiles(IntPtr level);
        [DllImport(Library, CallingConvention = C)] public static extern IntPtr warren_layer_at(IntPtr level, int index);
        [DllImport(Library, CallingConvention = C)] public static extern IntPtr warren_metric_name(int index);
        [DllImport(Library, CallingConvention = C)] public static extern int warren_level_metric(IntPtr level, IntPtr name);
    }
}
