// Package schema decodes the parts of LDtk's JSON files that Tendon uses. The names follow
// LDtk's published JSON schema. A field that an older version lacks is a pointer if its default is not zero.
package schema

import "encoding/json"

// Project is the root of an .ldtk file.
type Project struct {
	Version    string  `json:"jsonVersion"`
	GridSize   float64 `json:"defaultGridSize"`
	Background string  `json:"bgColor"`
	Defs       Defs    `json:"defs"`
	// A project has either Worlds, or the levels and layout of its one world.
	Worlds []World `json:"worlds"`
	Layout string  `json:"worldLayout"`
	Levels []Level `json:"levels"`
}

// World is a set of levels.
type World struct {
	Name   string  `json:"identifier"`
	IID    string  `json:"iid"`
	Layout string  `json:"worldLayout"`
	Levels []Level `json:"levels"`
}

// Defs holds the definitions that instances refer to by UID.
type Defs struct {
	Layers   []LayerDef   `json:"layers"`
	Entities []EntityDef  `json:"entities"`
	Tilesets []TilesetDef `json:"tilesets"`
}

// LayerDef is what all levels share about a layer.
type LayerDef struct {
	UID             int          `json:"uid"`
	Name            string       `json:"identifier"`
	Values          []ValueDef   `json:"intGridValues"`
	Groups          []ValueGroup `json:"intGridValuesGroups"`
	ParallaxX       float64      `json:"parallaxFactorX"`
	ParallaxY       float64      `json:"parallaxFactorY"`
	ParallaxScaling bool         `json:"parallaxScaling"`
	TilePivotX      float64      `json:"tilePivotX"`
	TilePivotY      float64      `json:"tilePivotY"`
}

// ValueDef names a value of an IntGrid layer.
type ValueDef struct {
	Value int32  `json:"value"`
	Name  string `json:"identifier"`
	Group int    `json:"groupUid"`
}

// ValueGroup names a group of values.
type ValueGroup struct {
	UID  int    `json:"uid"`
	Name string `json:"identifier"`
}

// EntityDef says how a kind of entity is drawn.
type EntityDef struct {
	UID         int      `json:"uid"`
	RenderMode  string   `json:"renderMode"`
	TileMode    string   `json:"tileRenderMode"`
	TileOpacity *float64 `json:"tileOpacity"`
	Borders     [4]int32 `json:"nineSliceBorders"` // top, right, bottom, left
}

// TilesetDef is an image of tiles.
type TilesetDef struct {
	UID      int        `json:"uid"`
	Name     string     `json:"identifier"`
	Image    string     `json:"relPath"`
	TileSize int32      `json:"tileGridSize"`
	Tags     []TileTag  `json:"enumTags"`
	Data     []TileData `json:"customData"`
}

// TileTag lists the tiles that are tagged with a value of an enum.
type TileTag struct {
	Value string `json:"enumValueId"`
	Tiles []int  `json:"tileIds"`
}

// TileData is the custom text of a tile.
type TileData struct {
	Tile int    `json:"tileId"`
	Text string `json:"data"`
}

// Level is a level of a project, or the root of an .ldtkl file.
type Level struct {
	Name       string  `json:"identifier"`
	IID        string  `json:"iid"`
	X          float64 `json:"worldX"`
	Y          float64 `json:"worldY"`
	Depth      int     `json:"worldDepth"`
	Width      float64 `json:"pxWid"`
	Height     float64 `json:"pxHei"`
	Background string  `json:"__bgColor"`

	Image       string      `json:"bgRelPath"`
	ImageMode   string      `json:"bgPos"`
	ImagePivotX float64     `json:"bgPivotX"`
	ImagePivotY float64     `json:"bgPivotY"`
	ImagePlace  *ImagePlace `json:"__bgPos"`

	File   string  `json:"externalRelPath"`
	Fields []Field `json:"fieldInstances"`
	Layers []Layer `json:"layerInstances"` // from front to back; nil if the level is in File
}

// ImagePlace says where a level's background image is drawn.
type ImagePlace struct {
	Crop    [4]float64 `json:"cropRect"`
	Scale   [2]float64 `json:"scale"`
	TopLeft [2]float64 `json:"topLeftPx"`
}

// Layer is one level's content of a layer.
type Layer struct {
	Name      string   `json:"__identifier"`
	IID       string   `json:"iid"`
	Type      string   `json:"__type"`
	Def       int      `json:"layerDefUid"`
	Columns   int32    `json:"__cWid"`
	Rows      int32    `json:"__cHei"`
	GridSize  float64  `json:"__gridSize"`
	OffsetX   float64  `json:"__pxTotalOffsetX"`
	OffsetY   float64  `json:"__pxTotalOffsetY"`
	Opacity   *float64 `json:"__opacity"`
	Visible   *bool    `json:"visible"`
	Tileset   *int     `json:"__tilesetDefUid"`
	Values    []int32  `json:"intGridCsv"`
	Tiles     []Tile   `json:"gridTiles"`
	AutoTiles []Tile   `json:"autoLayerTiles"`
	Entities  []Entity `json:"entityInstances"`
}

// Tile is a tile that was placed by hand or by a rule.
type Tile struct {
	Position [2]float64 `json:"px"`
	Source   [2]int32   `json:"src"`
	Flips    int        `json:"f"`
	ID       int        `json:"t"`
	Opacity  *float64   `json:"a"`
}

// Entity is an entity in a layer.
type Entity struct {
	Name     string     `json:"__identifier"`
	IID      string     `json:"iid"`
	Def      int        `json:"defUid"`
	Position [2]float64 `json:"px"` // of its pivot
	Pivot    [2]float64 `json:"__pivot"`
	Width    float64    `json:"width"`
	Height   float64    `json:"height"`
	Tags     []string   `json:"__tags"`
	Tile     *Rectangle `json:"__tile"`
	Fields   []Field    `json:"fieldInstances"`
}

// Rectangle is a part of a tileset's image.
type Rectangle struct {
	Tileset int   `json:"tilesetUid"`
	X       int32 `json:"x"`
	Y       int32 `json:"y"`
	Width   int32 `json:"w"`
	Height  int32 `json:"h"`
}

// Field is a custom field of an entity or a level. The form of its Value depends on its Type.
type Field struct {
	Name  string          `json:"__identifier"`
	Type  string          `json:"__type"`
	Value json.RawMessage `json:"__value"`
}

// Point is the value of a Point field.
type Point struct {
	Column int32 `json:"cx"`
	Row    int32 `json:"cy"`
}

// Reference is the value of an EntityRef field.
type Reference struct {
	Entity string `json:"entityIid"`
	Level  string `json:"levelIid"`
}
