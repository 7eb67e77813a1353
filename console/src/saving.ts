export function save(content: Blob, name: string) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(content);
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

const SHARPNESS = 2;

export function savePicture(
  { width, height }: { width: number; height: number },
  background: string,
  draw: (context: CanvasRenderingContext2D) => void,
) {
  const canvas = document.createElement("canvas");
  canvas.width = SHARPNESS * width;
  canvas.height = SHARPNESS * height;
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  context.scale(SHARPNESS, SHARPNESS);
  context.fillStyle = background;
  context.fillRect(0, 0, width, height);
  draw(context);
  canvas.toBlob((image) => image && save(image, "ripplegraph.png"));
}
