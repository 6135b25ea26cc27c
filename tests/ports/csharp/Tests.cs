// The C# binding. Its argument is the folder tests/saved/games.
using System;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Text;
using System.Threading;
using Warren;

internal static class Tests
{
    private static uint hash;

    private static void Add(params int[] numbers)
    {
        foreach (int number in numbers) hash = unchecked((hash ^ (uint)number) * 16777619);
    }

    private static void Add(TileRect r) { Add(r.X, r.Y, r.Width, r.Height); }
    private static void Add(bool flag) { Add(flag ? 1 : 0); }
    private static void Add(string text) { Add(Encoding.UTF8.GetBytes(text).Select(each => (int)each).ToArray()); }

    // As in tests/core/games_test.cpp.
    private static string HashOf(LevelSource source, string seed, int floor)
    {
        hash = 2166136261;
        Level level = source.Generate(seed, floor);
        foreach (Room room in level.Rooms)
        {
            Add(room.Id, room.Details.Properties.Count);
            Add(room.Kind + room.Role + room.Template + room.Node + room.Shape + room.Details.Name + room.Purpose);
            foreach (TileRect r in room.Rects) Add(r);
        }
        foreach (Door door in level.Doors)
        {
            Add(door.Id, door.RoomA, door.RoomB, door.Key, door.OneWay ? 1 : 0, door.ToFloor, door.ToDoor);
            Add(door.Kind);
            Add(door.Tiles);
        }
        foreach (Marker marker in level.Markers)
        {
            Add(marker.Id, marker.X, marker.Y, marker.Room, marker.Blocks ? 1 : 0);
            Add(marker.Kind);
            Add(marker.Width, marker.Height);
            Add(marker.Facing);
        }
        Add(level.Grid.Box);
        for (int i = 0; i < level.Grid.Tiles.Count; ++i) Add((int)level.Grid.Tiles[i], level.Grid.Rooms[i]);
        foreach (TileLayer layer in level.Tiles.Layers)
        {
            Add(layer.Shifted);
            foreach (uint cell in layer.Cells) Add(unchecked((int)cell));
        }
        foreach (bool solid in level.Tiles.Solid) Add(solid);
        Add(level.Metrics.Values.ToArray());
        Add(level.Spawn.X, level.Spawn.Y);
        Add(source.GenerateJson(seed, floor));
        return hash.ToString("x8", CultureInfo.InvariantCulture);
    }

    private static void Check(bool holds, string what)
    {
        if (!holds) throw new InvalidOperationException("Wrong: " + what);
    }

    private static string Refusal(Action work)
    {
        try { work(); }
        catch (WarrenException refusal) { return refusal.Code; }
        catch (OperationCanceledException) { return "cancelled"; }
        return "";
    }

    private static void Main(string[] arguments)
    {
        Func<string, string> read = name => File.ReadAllText(Path.Combine(arguments[0], name));
        string[] lines = read("hashes.txt").Trim().Split('\n');
        foreach (string[] words in lines.Select(line => line.Split(' ')))
        {
            using (var source = new LevelSource(read(words[0])))
                Check(HashOf(source, words[2], words[1][0] - '0') == words[3], string.Join(" ", words));
        }
        using (var source = new LevelSource(read("walk.json")))
        {
            source.Set("rooms", "15");
            Check(source.Parameters().First(each => each.Key == "rooms").Value == "15", "the listed value");
            Check(source.Generate("1").Metrics["rooms"] == 15, "the rooms asked for");
            Check(Refusal(() => source.Set("rooms", "many")) == "bad_parameter", "a bad value");
            Check(Refusal(() => source.Generate(null)) == "null_argument", "a null");
            Check(Refusal(() => source.Generate("1", 0, new CancellationToken(true))) == "cancelled", "cancelling");
        }
        Check(Refusal(() => new LevelSource("{").Dispose()) == "bad_file", "a bad file");
        Console.WriteLine("C#: " + lines.Length + " levels have their hashes.");
    }
}
